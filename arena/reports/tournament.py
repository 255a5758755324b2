"""A tournament's places and rounds, as text."""

from arena.plain import plain
from arena.reports.terminal import say, show_table
from engine.game import Json

_TABLES_SHOWN = 64


def heading_of(report: Json) -> str:
    tables = [table for each in report["rounds"] for table in each["tables"]]
    left = sum(table["matches"] - table["played"] for table in tables)
    state = (
        f"won by {report['places'][0]['bot']}" if report["over"] else f"round {len(report['rounds'])}, {left:,} to play"
    )
    return plain(f"{report['title']}: {report['format'].replace('_', ' ')} at {report['players']} seats, {state}")


def round_title(report: Json, index: int) -> str:
    each = report["rounds"][index]
    final = report["format"] == "knockout" and len(each["tables"]) == 1 and not each["byes"]
    return "Final" if final else f"Round {index + 1}"


def show_tournament(report: Json) -> None:
    say(heading_of(report), "bold")
    rows = [
        [place, each["bot"], f"{each['points']:g}", each["firsts"], each["matches"]]
        for place, each in enumerate(report["places"], 1)
    ]
    show_table(["#", "Bot", "Points", "Firsts", "Matches"], rows)
    for index, each in enumerate(report["rounds"]):
        if len(each["tables"]) <= _TABLES_SHOWN:
            say(f"\n{round_title(report, index)}", "bold")
            for table in each["tables"]:
                say(
                    "  "
                    + ", ".join(
                        f"{plain(seat['bot'])} {seat['points']:g}{' (through)' * seat['through']}"
                        for seat in table["seats"]
                    )
                )
            if each["byes"]:
                say(f"  bye: {plain(', '.join(each['byes']))}", "dim")
    say(f"\nHash of the plan and the secret seed: {plain(report['commitment'])}", "dim")
