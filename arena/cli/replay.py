"""`arena replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli import options

if TYPE_CHECKING:
    from arena.model.match import MatchRecord


@click.command("replay", short_help="Step through a stored match, or verify it.")
@options.replay_source
@click.option("--text", is_flag=True, help="Print the match as text, even in a terminal.")
@click.option("--verify", is_flag=True, help="Recompute the match, and say only whether its result holds.")
@click.option("--trace", is_flag=True, help="Print the deal and every state, with its secrets, as a line of JSON.")
@click.option("--log", "log_of", metavar="SEAT", help="Print that seat's log instead.")
@click.option("--save", type=options.FILE, help="Write the match to a replay file of its own instead.")
def command(
    file: Path, match: str | None, text: bool, verify: bool, trace: bool, log_of: str | None, save: Path | None
) -> None:
    """Show the match in FILE, a replay file or a ladder's folder: in a viewer, or without a terminal as text.

    Without --match, --verify checks every match in it, and --trace prints a line for each.
    """
    from arena.base.terminal import say
    from arena.competition.replay_source import all_replays, choose_seat, one_replay, verify_replays
    from arena.formats.kept_replays import ReplayFile
    from arena.formats.trace import trace_line
    from arena.reports.match import show_result, show_story, show_taken_on_trust

    options.refuse_to_overwrite(file, save)
    if verify:
        verification = verify_replays(file, match)
        say(f"Verified {verification.subject}: the seed, rules and moves give the stated result.")
        show_taken_on_trust(verification.on_trust)
        return
    if trace:
        for each in all_replays(file) if match is None else [one_replay(file, match)]:
            print(trace_line(each))
        return
    record = one_replay(file, match)
    if log_of is not None:
        say(record.seats[choose_seat(record, log_of)].log.rstrip() or "(The log is empty.)")
    elif save:
        with ReplayFile(save) as saved:
            saved.add(record)
    elif sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and not text:
        _view(record, file if file.is_dir() else None)
    else:
        show_story(record)
        show_result(record)


def _view(record: "MatchRecord", ladder: Path | None) -> None:
    """Opens the viewer, and afterwards prints the result of each game that the user took over there."""
    from arena.base.terminal import say
    from arena.human import saved_games
    from arena.reports.match import show_result, show_where_kept
    from arena.tui.app import run_screen
    from arena.tui.play.game import new_replay_screen

    taken_over: list[MatchRecord] = []
    unfinished_before = set(saved_games.unfinished())
    run_screen(lambda: new_replay_screen(record, ladder, taken_over.append))
    for each in taken_over:
        show_result(each)
        show_where_kept(each)
    if set(saved_games.resumable()) - unfinished_before:
        say("To go on with an unfinished game: arena play --resume")
