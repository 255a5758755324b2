"""The first tab: the top of the standings, the latest matches, and one table in full."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content

from arena.tui.dashboard import cells
from arena.tui.dashboard.notes import in_a_title
from arena.tui.dashboard.on_air import Broadcast
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.stage import Stage
from arena.tui.dashboard.watch import Watch
from arena.tui.palette import GREEN, MUTED
from arena.tui.replay_viewer import SPEEDS
from arena.tui.sheet import Cell, Column, Sheet
from engine.game import Json
from ladder.standing import Entry, elo_scale

TICK = 0.1
_PLACE_WIDTH = 3
_AFTER_PLACE = (
    Column("Bot", 8, 1),
    Column("Elo", 4, right=True),
    Column("±", 4, right=True),
    Column("Move", 4, right=True),
    Column("Form", 5),
    Column("95% range", 9, 2),
)
# Quick bots finish more matches than anyone can read, so the list moves once in this many ticks.
_LIST_EVERY = 5


def _match_id(row: Broadcast | Json) -> str:
    return row.match if isinstance(row, Broadcast) else str(row["match"])


def _match_cells(row: Broadcast | Json) -> list[Cell]:
    if isinstance(row, Broadcast):
        return [Content.assemble(("► ", GREEN), ", ".join(row.names))]
    return [Content.styled("✓ ", MUTED) + cells.finish(row)]


class LivePane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "freeze", "Hold", tooltip="Hold the table on screen, or let it go on. The ladder runs on."),
        Binding("full_stop", "step", "Step", show=False, tooltip="One step of the table."),
        Binding("n", "next_match", "Next table", tooltip="Show another match."),
        Binding(
            "plus,equals_sign", "speed(1)", "Faster", show=False, key_display="+", tooltip="Show the table faster."
        ),
        Binding("minus", "speed(-1)", "Slower", show=False, tooltip="Show the table slower."),
    ]

    def __init__(self, ladder: Watch) -> None:
        super().__init__(ladder)
        self.stage = Stage(ladder)
        self.frozen = False
        self._speed, self._ticks, self._scale = SPEEDS.index(1), 0, (0.0, 1.0)
        columns = [cells.place_column([], _PLACE_WIDTH), *_AFTER_PLACE]
        self._top = Sheet("Standings", columns, self._entry_cells, key=lambda each: each.standing.bot, id="top")
        self._titled_at = 0
        self._top.empty = "Rating…"
        self._latest = Sheet("Matches", [Column("", 1, 1)], _match_cells, key=_match_id, id="latest")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._top, self._latest, id="ladder")
        yield self.stage

    def _entry_cells(self, entry: Entry) -> list[Cell]:
        moved, bar = cells.movement(self.ladder.movement(entry)), cells.interval_bar(entry.standing, self._scale)
        return [
            cells.place_of(entry),
            cells.name_of(entry),
            *cells.elo_of(entry.standing),
            moved,
            cells.form_of(entry),
            bar,
        ]

    async def after_refit(self) -> None:
        if (entries := self.ladder.entries) is not None:
            self._scale, self._top.empty = (
                elo_scale([each.standing for each in entries]),
                "No bots yet. Press a to add one.",
            )
            self._top.columns = [cells.place_column(entries, _PLACE_WIDTH), *_AFTER_PLACE]
            self._top.fill(entries)

    async def tick(self) -> None:
        if self._titled_at != self.ladder.updates:
            self._titled_at = self.ladder.updates
            standings = [each.standing for each in self.ladder.entries or []]
            self._top.border_title = in_a_title(standings, self.ladder.notes)
        if self._ticks % _LIST_EVERY == 0 or not self._latest.rows:
            in_play = list(self.ladder.on_air.in_play.values())
            self._latest.border_title = f"Matches · {len(in_play)} in play"
            self._latest.fill([*in_play, *self.ladder.pulse.recent])
        self._ticks += 1
        await self.stage.keep_filled()
        if self.stage.pacer and not self.frozen:
            self.stage.pacer.let_pass(TICK * SPEEDS[self._speed])
        self._draw()

    def _draw(self) -> None:
        self.stage.draw("on hold" if self.frozen else f"{SPEEDS[self._speed]}x")

    @on(Sheet.Opened, "#latest")
    def _follow(self, event: Sheet.Opened) -> None:
        event.stop()
        self.stage.wanted = _match_id(event.row)

    def action_freeze(self) -> None:
        self.frozen = not self.frozen
        self._draw()

    def action_step(self) -> None:
        self.frozen = True
        if self.stage.pacer:
            self.stage.pacer.step()
        self._draw()

    def action_next_match(self) -> None:
        self.stage.wanted = ""

    def action_speed(self, change: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + change))
        self._draw()
