"""Standings as a table, as JSON or as CSV."""

import csv
import json
import sys
from collections.abc import Sequence

from arena.documents import HELD_FIELDS, STANDING_FIELDS, standing_document
from arena.plain import spreadsheet_cell
from arena.reports.terminal import say, show_table
from ladder.standing import Standing


def show_standings(standings: Sequence[Standing], form: str = "table") -> None:
    if form == "json":
        print(json.dumps(list(map(standing_document, standings)), indent=1))
    elif form == "csv":
        columns = STANDING_FIELDS + HELD_FIELDS * any(each.held for each in standings)
        writer = csv.DictWriter(sys.stdout, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows({**standing_document(each), "bot": spreadsheet_cell(each.bot)} for each in standings)
    elif standings:
        _show_table(standings)
    else:
        say("No bots to rate yet.")


def _show_table(standings: Sequence[Standing]) -> None:
    unlinked = any((each.group or 0) > 1 for each in standings)
    holding = any(each.held for each in standings)
    rows = [
        [place, each.bot, f"{each.elo:.0f}", f"{each.low:.0f} to {each.high:.0f}", f"{each.matches:,}"]
        + ["{:.0%} ({:.0%} to {:.0%})".format(*each.held) if each.held else ""] * holding
        + [each.group or "-"] * unlinked
        for place, each in enumerate(standings, 1)
    ]
    show_table(["#", "Bot", "Elo", "95% interval", "Matches"] + ["Castle held"] * holding + ["Group"] * unlinked, rows)
    if unlinked:
        say("\nNo chain of matches links these groups, so their ratings cannot be compared.")
