import sys
from pathlib import Path

import click

from arena.cli import options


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
    from arena.plain import counted
    from arena.replay import to_line
    from arena.replay_source import all_replays, choose_seat, one_replay
    from arena.reports.match import show_result, show_story
    from arena.reports.terminal import say

    options.refuse_to_overwrite(file, save)
    if verify and match is None:
        count = sum(1 for _ in all_replays(file))
        say(f"Verified {counted(count, 'match')}: the seed, rules and moves give the stated result.")
        return
    record = one_replay(file, match)
    if verify:
        say(f"Verified match {record.match}: the seed, rules and moves give the stated result.")
    elif log_of is not None:
        say(record.seats[choose_seat(record, log_of)].log.rstrip() or "(The log is empty.)")
    elif save:
        save.write_text(to_line(record) + "\n", "utf-8")
    elif sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and not text:
        from arena.tui.app import run_screen
        from arena.tui.replay_viewer import ReplayScreen

        run_screen(lambda: ReplayScreen(record, file if file.is_dir() else None))
    else:
        show_story(record)
        show_result(record)
