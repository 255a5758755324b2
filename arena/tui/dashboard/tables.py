"""All tables in play, at a glance."""

from textual.app import ComposeResult

from arena.tui.dashboard.on_air import Broadcast
from arena.tui.dashboard.pane import Pane
from arena.tui.sheet import Cell, Column, Sheet

_COLUMNS = (Column("Match", 8), Column("Stage", 9), Column("How it stands", 30, 3), Column("Waiting for", 12, 1))


def _cells(table: Broadcast) -> list[Cell]:
    if not table.frames:
        return [table.match[:8], "dealing", ", ".join(table.names), ""]
    frame, waiting = table.frames[-1], ", ".join(table.names[seat] for seat in table.thinking)
    return [table.match[:8], table.look.caption(frame, True), table.look.glance(frame), waiting]


class TablesPane(Pane):
    def compose(self) -> ComposeResult:
        yield Sheet("Tables in play", _COLUMNS, _cells, key=lambda table: table.match, empty="No match is in play.")

    async def tick(self) -> None:
        self.query_one(Sheet).fill(list(self.ladder.on_air.in_play.values()))
