"""The report of `arena cards`."""

from textwrap import fill

from arena.base.plain_text import counted
from arena.base.terminal import say, show_table
from arena.formats.documents import BASELINES_FIELD
from engine.game import Json
from engine.outcomes import Outcomes

_EXTREMES = 3
# Two ways to write a mean with its margin.
_EDGE = "{0[mean]:+.1f} ±{0[margin]:.1f}"
_SHARE = "{0[mean]:.0f}% ±{0[margin]:.0f}"


def show_balance(report: Json, outcomes: Outcomes) -> None:
    """Prints what `BalanceStudy.report` returns, with a column for each table size."""
    tables = report["tables"]
    rows = [
        ["Length", *(f"{table['rounds']['mean']:.1f}" for table in tables)],
        *_rows(tables, "endings", "Ends on", "{:.0f}%", missing="0%"),
        *_rows(tables, BASELINES_FIELD, outcomes.short_column, _SHARE),
        *_rows(tables, "seat_edges", "Edge of seat", _EDGE),
        *_rows(tables, "dealt_edges", "Edge of", _EDGE),
        *_rows(tables, "one_note_scores", "Score of", _SHARE),
    ]
    say(f"\n{report['bot']} in every seat, {tables[0]['matches']:,} matches at each table size", "bold")
    show_table(["", *(counted(table["players"], "seat") for table in tables)], rows, left=("",))
    say("\nLength is in rounds or turns. An edge is the share of wins less the even share, in points. ± is 95%.", "dim")
    if any(table["one_note_scores"] for table in tables):
        say(f"A score is that of one such bot among {report['bot']}s; 50% is even.", "dim")
    _show_use({card: share for card, share in report["card_use"].items() if share is not None})


def _rows(tables: list[Json], key: str, label: str, pattern: str, missing: str = "") -> list[list[str]]:
    """A row for each name that some table size has under that key."""
    rows = []
    for name in sorted({name for table in tables for name in table[key]}):
        cells = [pattern.format(table[key][name]) if name in table[key] else missing for table in tables]
        rows.append([f"{label} {name}", *cells])
    return rows


def _show_use(use: dict[str, float]) -> None:
    """Prints how often each card was played, and then the extremes in words."""
    say("\nUse: how often a card is played when it could be", "bold")
    cells = [f"{card.split()[0]:>3} {share:3.0f}%" for card, share in use.items()]
    # The spaces within a cell are masked, so that a line breaks only between two cells.
    masked = "  ".join(cell.replace(" ", "_") for cell in cells)
    say(fill(masked, 80, break_on_hyphens=False).replace("_", " "))
    least_first = sorted(use, key=use.__getitem__)
    for title, cards in (("Most used", least_first[::-1]), ("Least used", least_first)):
        say(f"\n{title}:", "bold")
        for card in cards[:_EXTREMES]:
            say(f"  {use[card]:3.0f}%  {card}")
