"""How each bot has fared against each other."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from arena.tui.dashboard import cells
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.standings import bot_filter
from arena.tui.dashboard.watch import Watch
from arena.tui.palette import GREEN, MUTED, RED
from arena.tui.sheet import Cell, Column, Sheet
from ladder.standing import Entry

_NAME, _CELL = 16, 9


class CrosstablePane(Pane):
    def __init__(self, ladder: Watch) -> None:
        super().__init__(ladder)
        self._filter = bot_filter()
        self._met: dict[str, dict[str, tuple[int, float]]] = {}
        self._sheet = Sheet("", [], self._cells, key=lambda each: each.standing.bot, empty="No bot fits.")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._filter, classes="filters")
        yield self._sheet

    def _cells(self, entry: Entry) -> list[Cell]:
        row: list[Cell] = [cells.name_of(entry)]
        for rival in self._met:
            matches, score = self._met[entry.standing.bot].get(rival, (0, 0.0))
            share = (f"{score:.0%}", GREEN if score >= 0.5 else RED)
            met = str(matches) if matches < 1000 else f"{matches // 1000}k"
            row.append(Content.assemble(share, (f" {met:>3}", MUTED)) if matches else Content.styled("·    ", MUTED))
        return row

    def on_resize(self) -> None:
        self.refresh_soon()

    async def after_refit(self) -> None:
        fitting = self.matching(self._filter.value)
        entries = fitting[: max(2, (self.app.size.width - _NAME - 4) // (_CELL + 1))]
        self._met = await self.ladder.source.ask("crosstable", [each.standing.bot for each in entries])
        self._sheet.columns = [Column("", _NAME), *(Column(name, _CELL, right=True) for name in self._met)]
        more = f" · best {len(entries)} of {len(fitting):,}" if len(entries) < len(fitting) else ""
        self._sheet.border_title = f"The row's score against the column, and their matches{more}"
        self._sheet.fill(entries)
