"""How each bot has fared against each other."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from arena.competition.analysis.questions import AskCrosstable, Crosstable
from arena.tui.dashboard import cells
from arena.tui.dashboard.notes import NoteLines, for_crosstable
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.standings import bot_filter
from arena.tui.dashboard.watch import Watch
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.sheet import Cell, Column, Sheet
from ladder.standing import Entry

_NAME, _CELL = 16, 9


class CrosstablePane(Pane):
    def __init__(self, ladder: Watch) -> None:
        super().__init__(ladder)
        self._filter = bot_filter()
        self._met: Crosstable = {}
        self._sheet = Sheet("", [], self._cells, key=lambda each: each.standing.bot, empty="No bot fits.")
        self._notes = NoteLines(ladder, for_crosstable)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._filter, classes="filters")
        yield self._sheet
        yield self._notes

    async def tick(self) -> None:
        if self._notes.keep_up():
            self._sheet.refresh()

    def _contradicted_rivals(self, bot: str) -> set[str]:
        notes = self.ladder.notes
        pairs = notes.contradictions.largest if notes else ()
        return {each.rival for each in pairs if each.bot == bot} | {each.bot for each in pairs if each.rival == bot}

    def _cells(self, entry: Entry) -> list[Cell]:
        row: list[Cell] = [cells.place_of(entry), cells.name_of(entry)]
        contradicted = self._contradicted_rivals(entry.standing.bot)
        for rival in self._met:
            matches, score = self._met[entry.standing.bot].get(rival, (0, 0.0))
            share = (f"{score:.0%}", GREEN if score >= 0.5 else RED)
            met = str(matches) if matches < 1000 else f"{matches // 1000}k"
            mark = (cells.CONTRADICTED if rival in contradicted else "", f"bold {GOLD}")
            cell = Content.assemble(mark, share, (f" {met:>3}", MUTED))
            row.append(cell if matches else Content.styled("·    ", MUTED))
        return row

    def on_resize(self) -> None:
        self.refresh_soon()

    async def after_refit(self) -> None:
        fitting = self.matching(self._filter.value)
        place = cells.place_column(fitting, 3)
        room = self.app.size.width - place.width - _NAME - 5
        entries = fitting[: max(2, room // (_CELL + 1))]
        self._met = await self.ladder.source.ask(AskCrosstable([each.standing.bot for each in entries]))
        self._sheet.columns = [place, Column("", _NAME), *(Column(name, _CELL, right=True) for name in self._met)]
        more = f" · best {len(entries)} of {len(fitting):,}" if len(entries) < len(fitting) else ""
        self._sheet.border_title = f"The row's score against the column, and their matches{more}"
        self._sheet.fill(entries)
