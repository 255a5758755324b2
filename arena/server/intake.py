"""Takes uploads in, and has them examined."""

import subprocess
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial

import trio
from werkzeug.exceptions import HTTPException

from arena.children import start_module
from arena.ladders.folder import Ladder
from arena.ladders.layout import INCOMING, SNAPSHOTS
from arena.programs.archives import BadArchive, unpack
from arena.programs.contents import remove_tree, sync_tree
from arena.reports.terminal import warn
from arena.server.books import Books
from ladder.database import StoreError
from ladder.entrants import Entrants, State

_UPLOAD_SECONDS = 120
_LOST = "The server lost this submission before its verdict. That is not your bot's fault: submit it again."


def snapshot_of(number: int) -> str:
    return f"submission-{number}"


async def ended(process: "subprocess.Popen[bytes]") -> int:
    """If we are cancelled first, it is stopped."""
    try:
        while process.poll() is None:
            await trio.sleep(0.05)
    finally:
        if process.poll() is None:
            process.terminate()
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(process.wait)
    return process.returncode


def _settle(number: int, state: State, log: str, ladder: Ladder) -> None:
    """Nothing changes for one that has its verdict. Only an accepted one keeps its files."""
    entrants = Entrants(ladder.store)
    entrants.settle(number, state, log)
    for name in (str(number), f"{number}.part"):
        remove_tree(ladder.path / INCOMING / name)
    if (found := entrants.submission(number)) and found.state != "accepted":
        remove_tree(ladder.path / SNAPSHOTS / snapshot_of(number))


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
                await self._books.with_ladder(partial(_settle, number, "refused", why))
            raise

    def take_up_the_unfinished(self) -> None:
        with Ladder(self._books.folder) as ladder:
            entrants = Entrants(ladder.store)
            for waiting in filter(None, map(entrants.submission, entrants.waiting())):
                if (ladder.path / INCOMING / str(waiting.id)).exists():
                    remove_tree(ladder.path / SNAPSHOTS / snapshot_of(waiting.id))
                    self._queues.setdefault(waiting.entrant, deque()).append(waiting.id)
                else:
                    _settle(waiting.id, "lost", _LOST, ladder)

    async def examine_all(self) -> None:
        """One at a time, so that builds leave the cores to the matches, and versions arrive in order."""
        while True:
            while not self._queues:
                await trio.sleep(0.05)
            number = self._queues[entrant := next(iter(self._queues))][0]
            try:
                await ended(
                    start_module("arena.server.examiner", self._books.folder, number, stderr=subprocess.DEVNULL)
                )
                await self._books.with_ladder(partial(_settle, number, "lost", _LOST))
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
