"""Standings as a table, as JSON or as CSV."""

import csv
import json
import sys
from collections.abc import Sequence
from dataclasses import asdict

from arena.plain import spreadsheet_cell
from arena.reports.terminal import say, show_table
from ladder.standing import Standing


def show_standings(standings: Sequence[Standing], form: str = "table") -> None:
    if form == "json":
        print(json.dumps([asdict(standing) for standing in standings], indent=1))
    elif form == "csv":
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(["bot", "elo", "low", "high", "matches"])
        writer.writerows(
            [spreadsheet_cell(each.bot), each.elo, each.low, each.high, each.matches] for each in standings
        )
    elif standings:
        _show_table(standings)
    else:
        say("No bots to rate yet.")


def _show_table(standings: Sequence[Standing]) -> None:
    unlinked = any((each.group or 0) > 1 for each in standings)
    rows = [
        [place, each.bot, f"{each.elo:.0f}", f"{each.low:.0f} to {each.high:.0f}", f"{each.matches:,}"]
        + [each.group or "-"] * unlinked
        for place, each in enumerate(standings, 1)
    ]
    show_table(["#", "Bot", "Elo", "95% interval", "Matches"] + ["Group"] * unlinked, rows)
    if unlinked:
        say("\nNo chain of matches links these groups, so their ratings cannot be compared.")
