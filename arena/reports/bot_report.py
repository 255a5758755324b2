"""The report across many matches, as text."""

from collections.abc import Sequence
from itertools import groupby

from arena.base.plain_text import counted, plain
from arena.base.terminal import say, show_table
from arena.model.bot_report import BotReport, Group, Report, SampleReview
from arena.model.mean_share import Estimate
from arena.reports.review import how_it_was_judged, show_mistake
from engine.catalog import find_game

_KINDS_SHOWN = 5
_MOST_GROUPS_SHOWN = 20
_TITLES = {
    "rival": "Rival",
    "players": "Table size",
    "seat": "Seat",
    "deal": "Deal",
    "ending": "Ending",
    "cards": "Cards",
}
_SCORE_MEANING = (
    "Score is the share of rivals finished above, with a tie as half, or the share of successes for a bot that plays "
    "alone. Where two intervals overlap much, the difference may be luck."
)


def show_report(report: Report, in_detail: bool) -> None:
    """Prints a table of the bots for each game and mode. With `in_detail`, each bot's own part follows it."""
    for _, of_one_mode in groupby(report.bots, key=lambda bot: (bot.game, bot.mode)):
        bots = list(of_one_mode)
        _show_overview(bots)
        for bot in bots if in_detail else ():
            _show_bot(bot)
        say()
    say(_SCORE_MEANING, "dim")
    for method in dict.fromkeys(bot.review.method for bot in report.bots if bot.review):
        say(how_it_was_judged(method), "dim")
    for remark in report.remarks:
        say(plain(remark), "yellow")


def _show_overview(bots: Sequence[BotReport]) -> None:
    game = find_game(bots[0].game)
    mode = f", mode {bots[0].mode}" if len(game.modes) > 1 else ""
    say(plain(game.title + mode), "bold")
    rows = []
    for bot in bots:
        forfeits = sum(fault.forfeits for fault in bot.faults)
        strikes = sum(fault.strikes for fault in bot.faults)
        rows.append([bot.bot, f"{bot.matches:,}", *_cells(bot.score), f"{bot.wins.mean:.1%}", forfeits, strikes])
    show_table(["Bot", "Matches", "Score", "95% interval", "Wins", "Forfeits", "Strikes"], rows)


def _cells(estimate: Estimate) -> list[str]:
    return [f"{estimate.mean:.1%}", f"{estimate.low:.1%} to {estimate.high:.1%}"]


def _show_bot(bot: BotReport) -> None:
    name = plain(bot.bot)
    rows = []
    for grouping, groups in bot.groups.items():
        # A single group would only repeat the bot's whole score, but a single rival is worth naming.
        if len(groups) > 1 or grouping == "rival":
            rows += _group_rows(_TITLES[grouping], groups)
    if rows:
        say(f"\nScores of {name}", "bold")
        show_table(["By", "", "Matches", "Score", "95% interval"], rows, left=("By", ""))
    if bot.faults:
        say(f"\nFaults of {name}", "bold red")
    for fault in bot.faults:
        say(f"  {fault.kind}: {counted(fault.forfeits, 'forfeit')}, {counted(fault.strikes, 'strike')}")
        if fault.command:
            say(f"    {fault.command}")
    if bot.review:
        say(f"\nMistakes of {name}, in {bot.review.matches:,} of its {counted(bot.matches, 'match')}", "bold")
        _show_kinds(bot.review)


def _group_rows(title: str, groups: Sequence[Group]) -> list[list[str]]:
    rows = [["", group.name, f"{group.matches:,}", *_cells(group.score)] for group in groups[:_MOST_GROUPS_SHOWN]]
    if len(groups) > _MOST_GROUPS_SHOWN:
        rows.append(["", f"and {len(groups) - _MOST_GROUPS_SHOWN} more, in --json", "", "", ""])
    if rows:
        rows[0][0] = title
    return rows


def _show_kinds(review: SampleReview) -> None:
    mistakes = sum(kind.times for kind in review.kinds)
    say(f"The judge found {counted(mistakes, 'clear mistake')} in {counted(review.choices, 'choice')}.")
    for number, kind in enumerate(review.kinds[:_KINDS_SHOWN], 1):
        say(f"\n{number}. It {plain(kind.kind)}: {100 * kind.cost_a_match:.1f} points a match.", "bold")
        how_often = f"{counted(kind.times, 'time')}, in {counted(kind.matches, 'match')}"
        say(f"   It did so {how_often}. The costliest was in {plain(kind.worst.choice.moment)}:")
        show_mistake(kind.worst, kind.command)
    others = review.kinds[_KINDS_SHOWN:]
    if others:
        cost = sum(kind.cost_a_match for kind in others)
        say(f"\n{counted(len(others), 'other kind')} cost {100 * cost:.1f} points a match. --json lists all.")
