"""A tournament's places, beside its rounds or its bracket. Head to head is its crosstable."""

from textual.app import ComposeResult
from textual.containers import Horizontal, ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from arena.plain import plain
from arena.reports.tournament import heading_of, round_title
from arena.tui.dashboard.pane import Pane
from arena.tui.dialogs import titled
from arena.tui.palette import GOLD, MUTED
from arena.tui.sheet import Cell, Column, Sheet
from engine.game import Json

_COLUMNS = (Column("#", 3, right=True), Column("Bot", 8, 1), Column("Points", 6, right=True))
_NAME, _TABLES_SHOWN = 9, 64
_WIDTH = _NAME + 8


def _cells(row: tuple[int, Json]) -> list[Cell]:
    return [str(row[0]), row[1]["bot"], f"{row[1]['points']:g}"]


def _column(report: Json, index: int) -> list[Content]:
    lines, each = [], report["rounds"][index]
    for table in each["tables"][:_TABLES_SHOWN]:
        for number, seat in enumerate(table["seats"]):
            corner = "┌" if number == 0 else "└" if number == len(table["seats"]) - 1 else "├"
            name = Content(plain(seat["bot"])).truncate(_NAME, ellipsis=True, pad=True)
            score = f"{seat['points']:5.1f}" if table["played"] else ""
            line = Content.assemble(name, score, "›" * seat["through"])
            lines.append(Content.styled(corner, MUTED) + (line.stylize(f"bold {GOLD}") if seat["through"] else line))
    return lines + [Content.styled(f" {plain(bot, _NAME):{_NAME}}  bye", MUTED) for bot in each["byes"][:_TABLES_SHOWN]]


def rounds_of(report: Json) -> Content:
    """A column each. A knockout's later rounds stand in the middle, as in a bracket."""
    columns = [_column(report, index) for index in range(len(report["rounds"]))]
    height = max(map(len, columns))
    for index, column in enumerate(columns):
        above = (height - len(column)) // 2 if report["format"] == "knockout" else 0
        column[:0] = [Content.styled(round_title(report, index), "bold"), *[Content("")] * above]
        column += [Content("")] * (height + 1 - len(column))
    rows = zip(*columns, strict=True)
    return Content("\n").join(Content("").join(cell.truncate(_WIDTH, pad=True) for cell in row) for row in rows)


class TournamentPane(Pane):
    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Sheet("Places", _COLUMNS, _cells, key=lambda row: row[1]["bot"], opens=False)
            yield ScrollableContainer(Static(), classes="panel")

    async def after_refit(self) -> None:
        report = await self.ladder.source.ask("tournament")
        self.query_one(Sheet).fill(list(enumerate(report["places"], 1)))
        titled(self.query_one(ScrollableContainer), heading_of(report))
        self.query_one(Static).update(rounds_of(report))
