"""Everything about one bot on a ladder."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Footer, Static

from arena.base.plain_text import counted
from arena.base.terminal import milliseconds
from arena.competition.analysis.questions import AskProfile
from arena.reports.table_notes import is_anchor, sentences_about
from arena.tui.app import ArenaScreen
from arena.tui.dashboard import cells
from arena.tui.dashboard.source import TROUBLES, Source
from arena.tui.logs_page import logs_page
from arena.tui.palette import GOLD, MUTED, RED
from arena.tui.replay_viewer import ReplayScreen
from arena.tui.sheet import Cell, Column, Sheet
from engine.game import Json
from ladder.notes import Contradictions, Notes
from ladder.standing import Entry, Split

_SPLITS = (Column("", 9, 1), Column("Played", 6, right=True), Column("Score", 5, right=True), Column("", 10, 1))


def _split_cells(split: Split) -> list[Cell]:
    def bar(width: int) -> Content:
        filled = round(split.score * width)
        return Content.assemble(("━" * filled, GOLD), ("─" * (width - filled), MUTED))

    return [split.label, cells.count(split.matches), f"{split.score:.0%}", bar]


class BotScreen(ArenaScreen):
    HELP = "A score is the share of rivals finished above. Open a match for its replay, or a fault for its log."
    AUTO_FOCUS = "#recent"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,escape", "leave", "Back", tooltip="Back to the dashboard.")]

    def __init__(self, source: Source, entry: Entry, notes: Notes | None) -> None:
        super().__init__()
        self._source, self._entry = source, entry
        self._sentences = sentences_about(entry.standing, notes or Notes(Contradictions()))
        self._tables = Sheet("By table size and seat", _SPLITS, _split_cells)
        self._rivals = Sheet("By opponent", _SPLITS, _split_cells)
        self._recent = Sheet[Json](
            "Recent matches", [Column("", 1, 1)], lambda result: [cells.finish(result)], id="recent"
        )
        self._faults = Sheet("Faults", [Column("", 8), Column("", 1, 1)], self._fault_cells, empty="None.", id="faults")

    def compose(self) -> ComposeResult:
        standing = self._entry.standing
        place = "provisional" if standing.provisional else f"no. {self._entry.place}"
        interval = "" if is_anchor(standing) else f", 95% from {standing.low:.0f} to {standing.high:.0f}"
        rating = f" · {place} · Elo {standing.elo:.0f}{interval}"
        yield Static(cells.name_of(self._entry).stylize(GOLD) + rating, classes="headline")
        yield Static(id="facts")
        if self._sentences:
            yield Static(Content("\n".join(map(str, self._sentences))), id="notes")
        yield Horizontal(self._tables, self._rivals)
        yield Horizontal(self._recent, self._faults)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.run_worker(self._load())

    async def _load(self) -> None:
        entry = self._entry
        try:
            profile = await self._source.ask(AskProfile(entry.standing.bot))
        except TROUBLES as error:
            self.complain(error)
            return
        mean = profile.total_ms / profile.moves if profile.moves else None
        played = f"{counted(entry.standing.matches, 'match')}, {counted(entry.forfeits, 'forfeit')}, form "
        rate = entry.standing.success_rate
        if rate:
            column = self._source.game.outcomes.column
            title = column[:1].lower() + column[1:]
            played = f"{title} {rate.share:.0%} ({rate.low:.0%} to {rate.high:.0%}), {played}"
        timing = (
            f"\n{counted(profile.moves, 'move')}: {milliseconds(mean)} mean, {milliseconds(profile.worst_ms)} worst"
        )
        self.query_one("#facts", Static).update(Content.assemble(played, cells.form_of(entry), timing))
        self._tables.fill(profile.tables)
        self._rivals.fill(profile.rivals)
        self._recent.fill(profile.recent)
        self._faults.fill(profile.faults)

    def _seat_in(self, result: Json) -> int:
        return [seat["bot"] for seat in result["seats"]].index(self._entry.standing.bot)

    def _fault_cells(self, result: Json) -> list[Cell]:
        fault = result["seats"][self._seat_in(result)]["fault"]
        return [Content.styled(fault["kind"], RED), fault["detail"]]

    @on(Sheet.Opened, "#recent, #faults")
    async def _open(self, event: Sheet.Opened) -> None:
        try:
            record = await self._source.replay(event.row["match"])
        except TROUBLES as error:
            self.complain(error)
            return
        if record and event.sheet is self._faults:
            self.app.push_screen(logs_page(record, [self._seat_in(event.row)]))
        elif record:
            self.app.push_screen(ReplayScreen(record, self._source.folder))
