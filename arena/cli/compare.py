"""`arena compare`."""

from dataclasses import replace
from pathlib import Path

import click

from arena.base.errors import ArenaError
from arena.cli import options


@click.command("compare", short_help="List where a bot now chooses differently from a replay.")
@options.replay_source
@click.argument("bot", shell_complete=options.complete_bot)
@options.seat
@options.no_clock
def command(file: Path, match: str | None, bot: str, seat: str | None, no_clock: bool) -> None:
    """Put the questions that one seat was asked in FILE to BOT, and list where it chooses differently.

    The game follows the replay, whatever BOT answers.
    """
    from arena.competition.replay_source import choose_seat, one_replay
    from arena.programs.finding import prepare_bots
    from arena.system.signals import run_until_stopped
    from arena.workshop.comparison import Comparison

    record = one_replay(file, match)
    [program] = prepare_bots([bot], record.ruleset.game)
    if seat is None and [each.bot for each in record.seats].count(program.name) == 1:
        seat = program.name
    limits = replace(record.limits, clocked=False) if no_clock else record.limits
    comparison = Comparison(record, choose_seat(record, seat), program, limits)
    try:
        if not run_until_stopped(comparison.ask_again):
            raise ArenaError("Stopped before the last question.")
    finally:
        comparison.show_differences()
    comparison.show_summary()
