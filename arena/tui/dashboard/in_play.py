"""Lists all the matches that are in play."""

from textual.app import ComposeResult

from arena.tui.dashboard.live_matches import WatchedMatch
from arena.tui.dashboard.pane import Pane
from arena.tui.row_list import Cell, Column, RowList

_COLUMNS = (Column("Match", 8), Column("Stage", 9), Column("How it stands", 30, 3), Column("Waiting for", 12, 1))


def _cells(match: WatchedMatch) -> list[Cell]:
    short_id = match.match[:8]
    if not match.frames:
        return [short_id, "dealing", ", ".join(match.names), ""]
    frame = match.frames[-1]
    waiting_for = ", ".join(match.names[seat] for seat in match.thinking)
    return [short_id, match.look.caption(frame, True), match.look.glance(frame), waiting_for]


class InPlayPane(Pane):
    """The tab "Tables", with one line for each match in play."""

    def compose(self) -> ComposeResult:
        yield RowList("Tables in play", _COLUMNS, _cells, key=lambda each: each.match, empty="No match is in play.")

    async def tick(self) -> None:
        self.query_one(RowList).fill(list(self.ladder.live_matches.in_play.values()))
