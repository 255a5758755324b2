"""The report of `arena cards`."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

from arena.base.plain_text import counted
from arena.base.terminal import say, show_table
from arena.formats.documents import BASELINES_FIELD
from engine.game import Json
from engine.outcomes import Outcomes

_EXTREMES = 3


def show_balance(report: Json, outcomes: Outcomes) -> None:
    tables = report["tables"]

    def rows(key: str, label: str, form: Callable[[Any], str], missing: str = "") -> list[list[str]]:
        names = sorted({name for table in tables for name in table[key]})
        return [
            [f"{label} {name}", *(form(table[key][name]) if name in table[key] else missing for table in tables)]
            for name in names
        ]

    edge = "{0[mean]:+.1f} ±{0[margin]:.1f}".format
    say(f"\n{report['bot']} in every seat, {tables[0]['matches']:,} matches at each table size", "bold")
    show_table(
        ["", *(counted(table["players"], "seat") for table in tables)],
        [
            ["Length", *(f"{table['rounds']['mean']:.1f}" for table in tables)],
            *rows("endings", "Ends on", "{:.0f}%".format, "0%"),
            *rows(BASELINES_FIELD, outcomes.short_column, "{0[mean]:.0f}% ±{0[margin]:.0f}".format),
            *rows("seat_edges", "Edge of seat", edge),
            *rows("dealt_edges", "Edge of", edge),
            *rows("one_note_scores", "Score of", "{0[mean]:.0f}% ±{0[margin]:.0f}".format),
        ],
        left=("",),
    )
    say("\nLength is in rounds or turns. An edge is the share of wins less the even share, in points. ± is 95%.", "dim")
    if any(table["one_note_scores"] for table in tables):
        say(f"A score is that of one such bot among {report['bot']}s; 50% is even.", "dim")
    say("\nUse: how often a card is played when it could be", "bold")
    use = {card: share for card, share in report["card_use"].items() if share is not None}
    cells = [f"{card.split()[0]:>3}_{share:_>3.0f}%" for card, share in use.items()]
    say(fill("  ".join(cell.replace(" ", "_") for cell in cells), 80, break_on_hyphens=False).replace("_", " "))
    ranked = sorted(use, key=use.__getitem__)
    for title, cards in (("Most used", ranked[::-1][:_EXTREMES]), ("Least used", ranked[:_EXTREMES])):
        say(f"\n{title}:", "bold")
        for card in cards:
            say(f"  {use[card]:3.0f}%  {card}")
