"""The dashboard. It only looks on: the referee is another process, and never waits for it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Footer, Static

from arena.errors import ArenaError
from arena.plain import counted, plain
from arena.tui.match_list import MatchList
from arena.tui.on_air import Broadcast, OnAir
from arena.tui.palette import GOLD, GREEN, MUTED, RED, THEME
from arena.tui.source import RECENT_RESULTS, LadderSource, Overview
from arena.tui.stage import Stage
from arena.tui.standings import StandingsTable
from ladder.store import StoreError

_TICK = 0.1
_SPEEDS = (0.5, 1, 2, 4, 8)


class Dashboard(App[None]):
    CSS_PATH = "dashboard.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,ctrl+c", "quit", "Quit", key_display="q"),
        Binding("space", "pause", "Pause"),
        Binding("full_stop", "step", "Step"),
        Binding("n", "next_match", "Next match"),
        Binding("plus,equals_sign", "speed(1)", "Faster", key_display="+"),
        Binding("minus", "speed(-1)", "Slower"),
    ]

    def __init__(
        self, source: LadderSource, *, paused: bool = False, keep_going: Callable[[], bool] = lambda: True
    ) -> None:
        super().__init__()
        self._source = source
        self._keep_going = keep_going
        self._on_air = OnAir()
        self._overview = Overview(0, [], [])
        self._trouble = ""
        self._paused = paused
        self._speed = _SPEEDS.index(1)
        self._skip = False
        self._shown: deque[str] = deque(maxlen=RECENT_RESULTS)
        self._headline, self._standings, self._matches, self.stage = (
            Static(id="headline"),
            StandingsTable(),
            MatchList(),
            Stage(),
        )

    def compose(self) -> ComposeResult:
        yield self._headline
        with Horizontal(id="ladder"):
            yield self._standings
            yield self._matches
        yield self.stage
        yield Footer()

    def on_mount(self) -> None:
        self.register_theme(THEME)
        self.theme = THEME.name
        for work in (self._follow_feed, self._follow_store, self._run_the_show):
            self.run_worker(work())

    async def _follow_feed(self) -> None:
        while True:
            async for event in self._source.events():
                self._on_air.hear(event)
            self._on_air.go_quiet()
            await asyncio.sleep(0.5)

    async def _follow_store(self) -> None:
        while True:
            began = time.monotonic()
            try:
                overview = await asyncio.to_thread(self._source.overview)
            except (ArenaError, StoreError, OSError) as error:
                self._trouble = str(error)
            else:
                if overview is not self._overview:
                    self._standings.show(overview.standings)
                self._overview, self._trouble = overview, ""
            # A large ladder is refitted less often, so that watching never takes a core from the bots.
            await asyncio.sleep(max(0.5, 4 * (time.monotonic() - began)))

    async def _run_the_show(self) -> None:
        while self._keep_going():
            await self._fill_stage()
            if self.stage.pacer and not self._paused:
                self.stage.pacer.let_pass(_TICK * _SPEEDS[self._speed])
            self._draw()
            await asyncio.sleep(_TICK)
        self.exit()

    async def _fill_stage(self) -> None:
        pacer = self.stage.pacer
        if pacer and not (shown := pacer.broadcast).record and self._on_air.in_play.get(shown.match) is not shown:
            # It has left the feed. The rest of it is in the store, unless it was cut short.
            whole = await self._stored(shown.match)
            pacer.broadcast, self._skip = whole or shown, self._skip or not whole
        if (not pacer or pacer.finished or self._skip) and (broadcast := await self._next_broadcast()):
            self._skip = False
            self._shown.append(broadcast.match)
            await self.stage.put_on(broadcast)

    async def _next_broadcast(self) -> Broadcast | None:
        live = [each for each in self._on_air.in_play.values() if each.frames and each.match not in self._shown]
        if live:
            return live[-1]
        stored = [result["match"] for result in self._overview.recent]
        if stored and set(stored) <= set(self._shown):
            self._shown.clear()
        match = next((match for match in stored if match not in self._shown), None)
        return await self._stored(match) if match else None

    async def _stored(self, match: str) -> Broadcast | None:
        try:
            record = await asyncio.to_thread(self._source.replay, match)
        except (ArenaError, StoreError, OSError) as error:
            self._trouble = str(error)
            self._shown.append(match)
            return None
        return Broadcast.of(record) if record else None

    def _draw(self) -> None:
        state = ("running", GREEN) if self._on_air.running else ("not running", MUTED)
        pace = " · paused" if self._paused else f" · speed {_SPEEDS[self._speed]}x"
        self._headline.update(
            Text.assemble(
                ("Honey Arena", f"bold {GOLD}"),
                f" · {self._source.title} · {counted(self._overview.matches, 'match')} · ",
                (plain(self._trouble), RED) if self._trouble else state,
                (pace, MUTED),
            ),
            layout=False,
        )
        self._matches.show(list(self._on_air.in_play.values()), self._overview.recent)
        self.stage.draw()

    def action_pause(self) -> None:
        self._paused = not self._paused
        self._draw()

    def action_step(self) -> None:
        self._paused = True
        if self.stage.pacer:
            self.stage.pacer.step()
        self._draw()

    def action_next_match(self) -> None:
        self._skip = True

    def action_speed(self, change: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + change))
        self._draw()
