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
@click.option("--log", "log_of", metavar="SEAT", help="Print that seat's log instead.")
@click.option("--save", type=options.FILE, help="Write the match to a replay file of its own instead.")
def command(file: Path, match: str | None, text: bool, verify: bool, log_of: str | None, save: Path | None) -> None:
    """Show the match in FILE, a replay file or a ladder's folder: in a viewer, or without a terminal as text.

    With --verify and no --match, every match in it is checked.
    """
    from arena.base.terminal import say
    from arena.competition.replay_source import choose_seat, one_replay
    from arena.formats.kept_replays import ReplayFile
    from arena.reports.match import show_result, show_story

    options.refuse_to_overwrite(file, save)
    if verify:
        _verify(file, match)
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


def _verify(file: Path, match: str | None) -> None:
    from arena.base.plain_text import counted
    from arena.base.terminal import say
    from arena.competition.replay_source import all_replays, one_replay
    from arena.formats.fault_audit import taken_on_trust
    from arena.reports.match import show_taken_on_trust

    verified = ""
    on_trust: list[str] = []
    for count, record in enumerate(all_replays(file) if match is None else [one_replay(file, match)], 1):
        verified = counted(count, "match") if match is None else f"match {record.match}"
        on_trust += taken_on_trust(record)
    say(f"Verified {verified or counted(0, 'match')}: the seed, rules and moves give the stated result.")
    show_taken_on_trust(on_trust)


def _view(record: "MatchRecord", ladder: Path | None) -> None:
    from arena.base.terminal import say
    from arena.human import saved_games
    from arena.reports.match import show_result, show_where_kept
    from arena.tui.app import run_screen
    from arena.tui.replay_viewer import ReplayScreen

    taken_over: list[MatchRecord] = []
    unfinished_before = set(saved_games.unfinished())
    run_screen(lambda: ReplayScreen(record, ladder, taken_over.append))
    for each in taken_over:
        show_result(each)
        show_where_kept(each)
    if set(saved_games.resumable()) - unfinished_before:
        say("To go on with an unfinished game: arena play --resume")
