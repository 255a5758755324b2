"""A tournament's places and rounds, as text."""

from arena.base.plain_text import plain
from arena.base.terminal import say, show_table
from arena.formats.tournament_report import TableReport, TournamentReport

_TABLES_SHOWN = 64


def heading_of(report: TournamentReport) -> str:
    tables = [table for each in report["rounds"] for table in each["tables"]]
    left = sum(table["matches"] - table["played"] for table in tables)
    if report["over"]:
        state = f"won by {report['places'][0]['bot']}"
    else:
        state = f"round {len(report['rounds'])}, {left:,} to play"
    return plain(f"{report['title']}: {report['format'].replace('_', ' ')} at {report['players']} seats, {state}")


def round_title(report: TournamentReport, index: int) -> str:
    each = report["rounds"][index]
    final = report["format"] == "knockout" and len(each["tables"]) == 1 and not each["byes"]
    return "Final" if final else f"Round {index + 1}"


def tie_break_text(value: float | None) -> str:
    return "-" if value is None else f"{value:.10g}"


def tie_sentences(report: TournamentReport) -> list[str]:
    """Explains the ties in the places, and then those at a knockout's tables."""
    sentences = [tie["text"] for tie in report.get("ties", [])]
    for index, each in enumerate(report["rounds"]):
        for table in each["tables"]:
            sentences += [f"{round_title(report, index)}: {tie['text']}" for tie in table.get("ties", [])]
    return sentences


def show_tournament(report: TournamentReport) -> None:
    """Prints the places, the ties, and every round that is not too large to read."""
    say(heading_of(report), "bold")
    for disqualification in report["disqualifications"]:
        say(plain(disqualification["text"]), "bold yellow")
    _show_places(report)
    say(f"\n{report['order']}", "dim")
    for sentence in tie_sentences(report):
        say(f"  {plain(sentence)}")
    for index, each in enumerate(report["rounds"]):
        if len(each["tables"]) <= _TABLES_SHOWN:
            say(f"\n{round_title(report, index)}", "bold")
            for table in each["tables"]:
                say(f"  {_table_text(table)}")
            if each["byes"]:
                say(f"  bye: {plain(', '.join(each['byes']))}", "dim")
    say(f"\nHash of the plan and the secret seed: {plain(report['commitment'])}", "dim")


def show_verified(report: TournamentReport) -> None:
    """Prints the verdict on a true proof, with what it cannot prove about a disqualification."""
    if not report["disqualifications"]:
        say("Verified: the pairings, deals and places follow from that seed and the moves.", "bold green")
        return
    names = ", ".join(each["bot"] for each in report["disqualifications"])
    say(
        f"Verified, given the organizer's decision to disqualify {names}: the pairings, deals and places follow from "
        "that, the seed and the moves.\nThe hash does not cover a disqualification. Check that the organizer "
        "announced each one, with the moment that is stated above.",
        "bold yellow",
    )


def _show_places(report: TournamentReport) -> None:
    columns = report["tie_breaks"]
    rows = []
    for place, each in enumerate(report["places"], 1):
        tie_breaks = [tie_break_text(each["tie_breaks"][column["key"]]) for column in columns]
        rows.append([place, each["bot"], f"{each['points']:g}", each["firsts"], each["matches"], *tie_breaks])
    show_table(["#", "Bot", "Points", "Firsts", "Matches", *(column["title"] for column in columns)], rows)


def _table_text(table: TableReport) -> str:
    if table["struck"]:
        return f"struck out: {plain(', '.join(seat['bot'] for seat in table['seats']))}"
    seats = []
    for seat in table["seats"]:
        marks = []
        if seat["through"]:
            marks.append("through")
        if seat["disqualified"]:
            marks.append("disqualified")
        note = f" ({', '.join(marks)})" if marks else ""
        seats.append(f"{plain(seat['bot'])} {seat['points']:g}{note}")
    return ", ".join(seats)
