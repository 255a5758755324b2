"""All that the dashboard knows about its ladder, kept up to date. The panes only read it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from arena.competition.analysis.questions import AskEntries, AskNotes
from arena.tui.dashboard.on_air import OnAir
from arena.tui.dashboard.source import TROUBLES, Pulse, Source
from ladder.notes import Notes
from ladder.standing import Entry

_POLL = 0.5
# After a refit, the analyst rests this many times as long, so that watching takes little from the bots.
_REST = 30
_MOVEMENT_SECONDS = 15
_RATE_SECONDS = 5
_RETRY_SECONDS = 5


class Watch:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.on_air = OnAir()
        self.pulse = Pulse(0, False, 0, [])
        # None until the first fit.
        self.entries: list[Entry] | None = None
        # These follow each fit, so that the table never waits for them.
        self.notes: Notes | None = None
        # Counts the changes to the entries and the notes.
        self.updates = 0
        self.trouble = ""
        self.feed_trouble = ""
        self._counts: deque[tuple[float, int]] = deque(maxlen=round(_RATE_SECONDS / _POLL))
        self._earlier: deque[tuple[float, dict[str, float]]] = deque()

    @property
    def matches_a_second(self) -> float:
        if len(self._counts) < 2:
            return 0.0
        (began, first), (ended, last) = self._counts[0], self._counts[-1]
        return (last - first) / (ended - began)

    def movement(self, entry: Entry) -> int:
        """In Elo, since some seconds ago."""
        name, elo = entry.standing.bot, entry.standing.elo
        return round(elo - next((past[name] for _, past in self._earlier if name in past), elo))

    async def follow_feed(self, complain: Callable[[object], None]) -> None:
        while True:
            try:
                async for event in self.source.events():
                    self.feed_trouble = ""
                    self.on_air.hear(event)
                self.feed_trouble = ""
            except TROUBLES as error:
                if str(error) != self.feed_trouble:
                    complain(f"No live matches. {error}")
                self.feed_trouble = str(error)
            self.on_air.go_quiet()
            await asyncio.sleep(_POLL)

    async def follow_pulse(self) -> None:
        while True:
            try:
                self.pulse, self.trouble = await self.source.pulse(), ""
                self._counts.append((time.monotonic(), self.pulse.matches))
            except TROUBLES as error:
                self.trouble = str(error)
            await asyncio.sleep(_POLL)

    async def follow_ratings(self, on_refit: Callable[[], None], complain: Callable[[object], None]) -> None:
        while not self._counts and not self.trouble:
            await asyncio.sleep(0.01)
        while True:
            began, fitted = time.monotonic(), self.pulse
            try:
                self._take(await self.source.ask(AskEntries()))
                on_refit()
                self.notes = await self.source.ask(AskNotes())
                self.updates += 1
            except TROUBLES as error:
                complain(error)
                # Tried again even if the ladder stands still, so that a passing failure leaves no stale table.
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            # The first wait includes the analyst's start, which says nothing about the ladder's size.
            took = time.monotonic() - began if len(self._earlier) > 1 else len(self.entries or []) / 1000
            rested_at = time.monotonic() + _REST * took
            await asyncio.sleep(_POLL)
            while self.pulse.roster == fitted.roster and (
                self.pulse.matches == fitted.matches or time.monotonic() < rested_at
            ):
                await asyncio.sleep(_POLL / 2)

    def _take(self, entries: list[Entry]) -> None:
        self.entries, now = entries, time.monotonic()
        self.updates += 1
        self._earlier.append((now, {each.standing.bot: each.standing.elo for each in entries if each.standing.matches}))
        while len(self._earlier) > 2 and self._earlier[1][0] < now - _MOVEMENT_SECONDS:
            self._earlier.popleft()
