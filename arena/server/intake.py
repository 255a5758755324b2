"""Takes uploads in, and has them examined."""

from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import trio
from werkzeug.exceptions import HTTPException

from arena.ladders import uploads
from arena.ladders.folder import Ladder
from arena.ladders.layout import INCOMING
from arena.programs.archives import BadArchive, unpack
from arena.programs.contents import sync_tree
from arena.reports.terminal import warn
from arena.server.books import Books
from ladder.database import StoreError

_UPLOAD_SECONDS = 120


class Intake:
    def __init__(self, books: Books) -> None:
        self._books = books
        # By entrant. Whoever was served last goes to the back, so that slow builds delay mostly their own author.
        self._queues: dict[str, deque[int]] = {}
        self._unpacking = trio.CapacityLimiter(2)

    async def take(self, number: int, entrant: str, upload: Callable[[], Awaitable[bytes]]) -> None:
        """When this returns, the upload is safely on the disk."""
        try:
            with trio.fail_after(_UPLOAD_SECONDS):
                archive = await upload()
            await self._books.with_ladder(partial(_unpack, number, archive), self._unpacking)
            self._queues.setdefault(entrant, deque()).append(number)
        except BaseException as error:
            # A line that drops counts as an attempt too, or uploads would have no limit.
            why = str(error) if isinstance(error, BadArchive | HTTPException) else "The upload did not arrive whole."
            with trio.CancelScope(shield=True):
                await self._books.with_ladder(partial(uploads.settle, number, "refused", why))
            raise

    def take_up_the_unfinished(self) -> None:
        with Ladder(self._books.folder) as ladder:
            for waiting in uploads.left_waiting(ladder):
                self._queues.setdefault(waiting.entrant, deque()).append(waiting.id)

    async def examine_all(self) -> None:
        """One at a time, so that builds leave the cores to the matches, and versions arrive in order."""
        while True:
            while not self._queues:
                await trio.sleep(0.05)
            number = self._queues[entrant := next(iter(self._queues))][0]
            try:
                await uploads.examine(self._books.folder, number)
            except (OSError, StoreError) as error:
                warn(f"Submission {number} could not be examined: {error}")
            (queue := self._queues.pop(entrant)).popleft()
            if queue:
                self._queues[entrant] = queue


def _unpack(number: int, archive: bytes, ladder: Ladder) -> None:
    (draft := ladder.path / INCOMING / f"{number}.part").mkdir(parents=True)
    unpack(archive, draft, ladder.settings.contest.unpacked << 20, ladder.settings.contest.files)
    sync_tree(draft)
    draft.rename(draft.with_suffix(""))
