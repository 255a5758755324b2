"""Takes uploads in, and has them examined. An entrant's quota pays only for the entrant's own faults."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import trio
from werkzeug.exceptions import HTTPException

from arena.base.errors import ArenaError
from arena.base.terminal import warn
from arena.competition.ladders import uploads
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import INCOMING
from arena.programs.archives import BadArchive, unpack
from arena.programs.contents import sync_tree
from arena.server.ladder_reader import LadderReader
from ladder.database import StoreError
from ladder.entrants import State

_UPLOAD_SECONDS = 120
_TRY_AGAIN_AFTER = 5


class Intake:
    def __init__(self, reader: LadderReader) -> None:
        self._reader = reader
        # By entrant. Whoever was served last goes to the back, so that slow builds delay mostly their own author.
        self._queues: dict[str, deque[int]] = {}
        self._unpacking = trio.CapacityLimiter(2)
        self._is_stopping = False

    async def take(self, number: int, entrant: str, upload: Callable[[], Awaitable[bytes]]) -> None:
        """When this returns, the upload is safely on the disk."""
        try:
            with trio.fail_after(_UPLOAD_SECONDS):
                archive = await upload()
        except BaseException as error:
            # A line that drops counts as an attempt too, or uploads would have no limit.
            why = str(error) if isinstance(error, HTTPException) else "The upload did not arrive whole."
            await self._give_up(number, entrant, "refused", why)
            raise
        try:
            await self._reader.with_ladder(partial(_unpack, number, archive), self._unpacking)
        except BadArchive as error:
            await self._give_up(number, entrant, "refused", str(error))
            raise
        except trio.Cancelled:
            await self._give_up(number, entrant, "refused", "The line dropped before the upload was stored.")
            raise
        except Exception:
            await self._give_up(number, entrant, "lost", uploads.LOST)
            raise
        self._enqueue(number, entrant)

    async def _give_up(self, number: int, entrant: str, state: State, why: str) -> None:
        with trio.CancelScope(shield=True):
            # If the whole server is being cancelled, this lets `examine_all` notice it first.
            await trio.lowlevel.checkpoint()
            if self._is_stopping:
                state, why = "lost", uploads.LOST
            try:
                await self._reader.with_ladder(partial(uploads.settle, number, state, why))
            except (OSError, StoreError):
                # It must not wait for ever. It has no files, so its turn in the queue marks it as lost.
                self._enqueue(number, entrant)

    def _enqueue(self, number: int, entrant: str) -> None:
        self._queues.setdefault(entrant, deque()).append(number)

    def take_up_the_unfinished(self) -> None:
        with Ladder(self._reader.folder) as ladder:
            for waiting in uploads.left_waiting(ladder):
                self._enqueue(waiting.id, waiting.entrant)

    async def examine_all(self) -> None:
        """One at a time, so that builds leave the cores to the matches, and versions arrive in order."""
        try:
            while True:
                while not self._queues:
                    await trio.sleep(0.05)
                entrant = next(iter(self._queues))
                await self._examine(self._queues[entrant][0])
                queue = self._queues.pop(entrant)
                queue.popleft()
                if queue:
                    self._queues[entrant] = queue
        finally:
            self._is_stopping = True

    async def _examine(self, number: int) -> None:
        """While the machine is at fault, the upload waits. After a deadline it could not be sent again."""
        told = None
        while True:
            try:
                await uploads.examine(self._reader.folder, number)
                return
            except (OSError, StoreError, ArenaError) as error:
                if type(error) is not told:
                    warn(f"Submission {number} cannot be examined yet: {error}")
                told = type(error)
            await trio.sleep(_TRY_AGAIN_AFTER)


def _unpack(number: int, archive: bytes, ladder: Ladder) -> None:
    (draft := ladder.path / INCOMING / f"{number}.part").mkdir(parents=True)
    unpack(archive, draft, ladder.settings.unpacked << 20, ladder.settings.files)
    sync_tree(draft)
    draft.rename(draft.with_suffix(""))
