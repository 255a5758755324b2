"""A tournament's places, beside its rounds or its bracket and its tie-breaks. Head to head is its crosstable."""

from textual.app import ComposeResult
from textual.containers import Horizontal, ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from arena.base.plain_text import plain
from arena.competition.analysis.questions import AskTournament
from arena.formats.tournament_report import PlaceReport, TournamentReport
from arena.reports.tournament import heading_of, round_title, tie_break_text, tie_sentences
from arena.tui.dashboard.pane import Pane
from arena.tui.dialogs import titled
from arena.tui.palette import GOLD, MUTED
from arena.tui.sheet import Cell, Column, Sheet

_COLUMNS = (Column("#", 3, right=True), Column("Bot", 8, 1), Column("Points", 6, right=True))
_NAME, _TABLES_SHOWN = 9, 64
_WIDTH = _NAME + 8
_TIES_SHOWN = 100


def _cells(row: tuple[int, PlaceReport]) -> list[Cell]:
    return [str(row[0]), row[1]["bot"], f"{row[1]['points']:g}"]


def _column(report: TournamentReport, index: int) -> list[Content]:
    lines, each = [], report["rounds"][index]
    for table in each["tables"][:_TABLES_SHOWN]:
        for number, seat in enumerate(table["seats"]):
            corner = "┌" if number == 0 else "└" if number == len(table["seats"]) - 1 else "├"
            name = Content(plain(seat["bot"])).truncate(_NAME, ellipsis=True, pad=True)
            score = f"{seat['points']:5.1f}" if table["played"] else ""
            if table.get("struck"):
                score = "    -"
            if seat.get("disqualified"):
                name = name.stylize("strike")
                score = "   DQ"
            line = Content.assemble(name, score, "›" * seat["through"])
            lines.append(Content.styled(corner, MUTED) + (line.stylize(f"bold {GOLD}") if seat["through"] else line))
    return lines + [Content.styled(f" {plain(bot, _NAME):{_NAME}}  bye", MUTED) for bot in each["byes"][:_TABLES_SHOWN]]


def rounds_of(report: TournamentReport) -> Content:
    """A column each. A knockout's later rounds stand in the middle, as in a bracket."""
    columns = [_column(report, index) for index in range(len(report["rounds"]))]
    height = max(map(len, columns))
    for index, column in enumerate(columns):
        above = (height - len(column)) // 2 if report["format"] == "knockout" else 0
        column[:0] = [Content.styled(round_title(report, index), "bold"), *[Content("")] * above]
        column += [Content("")] * (height + 1 - len(column))
    rows = zip(*columns, strict=True)
    return Content("\n").join(Content("").join(cell.truncate(_WIDTH, pad=True) for cell in row) for row in rows)


def _tie_break_table(report: TournamentReport) -> list[Content]:
    """First places break a tie just before the seed does. A knockout counts them only at a table."""
    titles = [column["title"] for column in report["tie_breaks"]]
    if report["format"] != "knockout":
        titles.insert(-1, "Firsts")
    lines = [Content.styled("  ".join([" " * _NAME, *titles]), MUTED)]
    for each in report["places"]:
        values = [each["tie_breaks"][column["key"]] for column in report["tie_breaks"]]
        if report["format"] != "knockout":
            values.insert(-1, each["firsts"])
        cells = [tie_break_text(value).rjust(len(title)) for value, title in zip(values, titles, strict=True)]
        name = Content(plain(each["bot"])).truncate(_NAME, ellipsis=True, pad=True)
        lines.append(Content.assemble(name, "  ", "  ".join(cells)))
    return lines


def tie_breaks_of(report: TournamentReport) -> Content:
    """An older server's report has none."""
    if "tie_breaks" not in report:
        return Content("")
    return Content("\n").join([Content(""), Content.styled("Tie-breaks", "bold"), *_tie_break_table(report)])


def ties_of(report: TournamentReport) -> Content:
    sentences = tie_sentences(report)
    lines = [Content.styled(plain(report.get("order", "")), MUTED)]
    lines += [Content(plain(sentence)) for sentence in sentences[:_TIES_SHOWN]]
    if len(sentences) > _TIES_SHOWN:
        lines.append(Content.styled("`arena tournament show` explains the other ties.", MUTED))
    return Content("\n").join(lines)


class TournamentPane(Pane):
    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Sheet("Places", _COLUMNS, _cells, key=lambda row: row[1]["bot"], opens=False)
            with ScrollableContainer(classes="panel"):
                yield _paragraph("rulings")
                yield Static(id="rounds")
                yield Static(id="tie-breaks")
                yield _paragraph("ties")

    async def after_refit(self) -> None:
        report = await self.ladder.source.ask(AskTournament())
        if report is None:
            return
        self.query_one(Sheet).fill(list(enumerate(report["places"], 1)))
        titled(self.query_one(ScrollableContainer), heading_of(report))
        decisions = [plain(each["text"]) for each in report.get("disqualifications", [])]
        rulings = self.query_one("#rulings", Static)
        rulings.update(Content.styled("\n".join(decisions), f"bold {GOLD}"))
        rulings.display = bool(decisions)
        self.query_one("#rounds", Static).update(rounds_of(report))
        self.query_one("#tie-breaks", Static).update(tie_breaks_of(report))
        self.query_one("#ties", Static).update(ties_of(report))


def _paragraph(name: str) -> Static:
    """Sentences wrap at the panel's edge, while the rounds scroll sideways."""
    paragraph = Static(id=name)
    paragraph.styles.width = "100%"
    return paragraph
