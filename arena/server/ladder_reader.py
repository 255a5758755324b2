"""What the routes know about the ladder. All of it is read in threads, and the ratings in a process of their own."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import trio

from arena.competition.analysis.analyst_link import AnalystLink, start_analyst
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import DATABASE
from ladder.database import StoreError
from ladder.standing import Entry

T = TypeVar("T")
# After a refit, this many times as long passes before the next, unless the bots have changed.
_REST = 10


class Books:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._running = ExitStack()
        self._analyst: AnalystLink | None = None
        self._entries: list[Entry] = []
        self._fitted = -1, -1
        self._rested_at = 0.0
        self._refitting = trio.Lock()
        # The analyst answers one at a time, so more threads would only wait, and starve the other routes of theirs.
        self._asking = trio.CapacityLimiter(1)

    def close(self) -> None:
        self._analyst = None
        self._running.close()

    def _ask(self, question: str, *arguments: object) -> Any:
        """In a thread that holds `_asking`. An analyst that has failed is replaced."""
        try:
            if not self._analyst:
                self._analyst = self._running.enter_context(start_analyst(self.folder / DATABASE))
            return self._analyst.ask(question, *arguments)
        except StoreError:
            self.close()
            raise

    async def with_ladder(self, work: Callable[[Ladder], T], limiter: trio.CapacityLimiter | None = None) -> T:
        def in_thread() -> T:
            with Ladder(self.folder) as ladder:
                return work(ladder)

        return await trio.to_thread.run_sync(in_thread, limiter=limiter)

    async def entries(self) -> list[Entry]:
        now = await self.with_ladder(lambda ladder: (ladder.store.revision(), ladder.store.match_count()))
        async with self._refitting:
            if now > self._fitted and (now[0] != self._fitted[0] or time.monotonic() > self._rested_at):
                began = time.monotonic()
                self._entries = await trio.to_thread.run_sync(self._ask, "entries", limiter=self._asking)
                self._fitted, self._rested_at = now, began + _REST * (time.monotonic() - began)
        return self._entries

    async def ask(self, question: str, *arguments: object) -> Any:
        await self.entries()
        return await trio.to_thread.run_sync(self._ask, question, *arguments, limiter=self._asking)

    async def with_analyst(self, work: Callable[[Ladder, list[Entry], Callable[..., Any]], T]) -> T:
        entries = await self.entries()
        return await self.with_ladder(lambda ladder: work(ladder, entries, self._ask), self._asking)
