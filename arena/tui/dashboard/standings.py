"""The whole standings, to sort and filter."""

from collections.abc import Callable
from typing import Any, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input

from arena.tui.dashboard import cells
from arena.tui.dashboard.notes import NoteLines, in_full
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.watch import Watch
from arena.tui.palette import RED
from arena.tui.sheet import Cell, Column, Sheet
from ladder.standing import Entry, elo_scale


def bot_filter() -> Input:
    return Input(placeholder="/ filter by name; several with commas", compact=True)


def _by_success_rate(entry: Entry) -> float:
    """Sorts the highest rate first, and bots without one last."""
    rate = entry.standing.success_rate
    return -rate.share if rate else 1


class StandingsPane(Pane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "sort", "Sort", tooltip="Sort by the next column. A click on a heading sorts too."),
        Binding("S", "reverse", "Reverse", show=False, tooltip="Reverse the order."),
    ]

    def __init__(self, ladder: Watch) -> None:
        super().__init__(ladder)
        self._orders: dict[Column, Callable[[Entry], Any]] = {
            Column("#", 4, right=True): lambda each: each.place,
            Column("Bot", 13, 1): lambda each: each.standing.bot.casefold(),
            Column("Elo", 5, right=True): lambda each: -each.standing.elo,
            Column("±", 4, right=True): lambda each: each.standing.elo - each.standing.high,
            Column("Move", 5, right=True): lambda each: -ladder.movement(each),
            Column("Played", 7, right=True): lambda each: -each.standing.matches,
            Column("Form", 5): lambda each: -each.form.count("W"),
            Column("Faults", 7, right=True): lambda each: -each.forfeits,
            Column(ladder.source.game.outcomes.short_column, 0, right=True): _by_success_rate,
            Column("95% range", 10, 2): lambda each: -each.standing.low,
        }
        self._sorted_by, self._reverse, self._scale = 0, False, (0.0, 1.0)
        self._filter = bot_filter()
        self._sheet = Sheet("Standings", list(self._orders), self._cells, key=lambda each: each.standing.bot)
        self._sheet.empty = "No bot fits."
        self._notes = NoteLines(ladder, in_full)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._filter, classes="filters")
        yield self._sheet
        yield self._notes

    async def tick(self) -> None:
        self._notes.keep_up()

    def _cells(self, entry: Entry) -> list[Cell]:
        return [
            cells.place_of(entry),
            cells.name_of(entry),
            *cells.elo_of(entry.standing),
            cells.movement(self.ladder.movement(entry)),
            cells.count(entry.standing.matches),
            cells.form_of(entry),
            Content.styled(cells.count(entry.forfeits) if entry.forfeits else "", RED),
            f"{entry.standing.success_rate.share:.0%}" if entry.standing.success_rate else "",
            cells.interval_bar(entry.standing, self._scale),
        ]

    async def after_refit(self) -> None:
        self._fill(from_top=False)

    def _fill(self, from_top: bool = True) -> None:
        columns, entries = list(self._orders), self.matching(self._filter.value)
        self._scale = elo_scale([each.standing for each in entries])
        chosen = columns[self._sorted_by]
        columns[0] = cells.place_column(entries, columns[0].width)
        if any(each.standing.success_rate for each in entries):
            columns[-2] = columns[-2]._replace(width=max(5, cell_len(columns[-2].title) + 1))
        marked = chosen.title + ("▴" if self._reverse else "▾")
        columns[self._sorted_by] = columns[self._sorted_by]._replace(title=marked)
        self._sheet.columns = columns
        self._sheet.fill(sorted(entries, key=self._orders[chosen], reverse=self._reverse), from_top=from_top)

    def on_input_changed(self) -> None:
        self._fill()

    def on_sheet_header_clicked(self, event: Sheet.HeaderClicked) -> None:
        self._sorted_by, self._reverse = event.column, event.column == self._sorted_by and not self._reverse
        self._fill()

    def action_sort(self) -> None:
        self._sorted_by, self._reverse = (self._sorted_by + 1) % len(self._orders), False
        self._fill()

    def action_reverse(self) -> None:
        self._reverse = not self._reverse
        self._fill()
