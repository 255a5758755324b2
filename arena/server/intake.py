"""Takes uploads in, and has them examined in the order in which they came."""

import math
import subprocess
from collections.abc import Awaitable, Callable
from functools import partial

import trio
from werkzeug.exceptions import HTTPException

from arena.children import start_module
from arena.ladders.folder import Ladder
from arena.ladders.layout import INCOMING, SNAPSHOTS
from arena.programs.archives import BadArchive, unpack
from arena.programs.contents import remove_tree
from arena.server.books import Books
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
    remove_tree(ladder.path / INCOMING / str(number))
    if (found := entrants.submission(number)) and found.state != "accepted":
        remove_tree(ladder.path / SNAPSHOTS / snapshot_of(number))


class Intake:
    def __init__(self, books: Books) -> None:
        self._books = books
        self._queue_in, self._queue = trio.open_memory_channel[int](math.inf)
        self._unpacking = trio.CapacityLimiter(2)

    async def take(self, number: int, upload: Callable[[], Awaitable[bytes]]) -> None:
        try:
            with trio.fail_after(_UPLOAD_SECONDS):
                archive = await upload()
            await self._books.with_ladder(partial(_unpack, number, archive), self._unpacking)
            self._queue_in.send_nowait(number)
        except BaseException as error:
            # A line that drops counts as an attempt too, or uploads would have no limit.
            why = str(error) if isinstance(error, BadArchive | HTTPException) else "The upload did not arrive whole."
            with trio.CancelScope(shield=True):
                await self._books.with_ladder(partial(_settle, number, "refused", why))
            raise

    async def forget_the_unfinished(self) -> None:
        for number in await self._books.with_ladder(lambda ladder: Entrants(ladder.store).waiting()):
            await self._books.with_ladder(partial(_settle, number, "lost", _LOST))

    async def examine_all(self) -> None:
        """One at a time, so that builds leave the cores to the matches, and versions arrive in order."""
        async for number in self._queue:
            await ended(start_module("arena.server.examiner", self._books.folder, number, stderr=subprocess.DEVNULL))
            await self._books.with_ladder(partial(_settle, number, "lost", _LOST))


def _unpack(number: int, archive: bytes, ladder: Ladder) -> None:
    (folder := ladder.path / INCOMING / str(number)).mkdir(parents=True)
    unpack(archive, folder, ladder.settings.contest.unpacked << 20, ladder.settings.contest.files)
