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
    from arena.base.plain_text import counted, plain
    from arena.base.signals import run_until_stopped
    from arena.base.terminal import say, show_table
    from arena.competition.replay_source import choose_seat, one_replay
    from arena.programs.finding import prepare_bots
    from arena.referee.launching import open_launcher
    from arena.reports.match import fault_evidence
    from arena.workshop.interview import Failed, open_interview
    from arena.workshop.transcript import transcript

    record = one_replay(file, match)
    [program] = prepare_bots([bot], record.ruleset.game)
    if seat is None and [each.bot for each in record.seats].count(program.name) == 1:
        seat = program.name
    start, *rest = transcript(record, choose_seat(record, seat))
    limits = replace(record.limits, clocked=record.limits.clocked and not no_clock)
    questions = [(message, move) for message, move in rest if move]
    differences: list[list[object]] = []

    async def ask_again() -> None:
        async with open_launcher() as launcher, open_interview(launcher, program, limits) as interview:
            await interview.start(start.message)
            for message, move in questions:
                interview.bank = message["time"]["bank_ms"] / 1000
                reply = await interview.act(message)
                if (then := "(a fault)" if move.by == "stand-in" else move.action) != reply.action:
                    where = (
                        message["id"],
                        message["view"].get("round", message["view"].get("turn", "")),
                        message["decision"],
                    )
                    differences.append([*where, then, reply.action, plain(reply.note or "", 60)])

    try:
        if not run_until_stopped(ask_again):
            raise ArenaError("Stopped before the last question.")
    except Failed as failure:
        evidence = fault_evidence(failure.fault, failure.log)
        raise ArenaError(f"{program.name} did not get through: {failure.fault.kind}\n{evidence}") from None
    finally:
        if differences:
            words = ("Decision", "Then", "Now", "Note")
            show_table(["Request", "Round", *words], differences, left=words)
    say(f"{program.name} chooses differently in {len(differences)} of {counted(len(questions), 'decision')}.")
