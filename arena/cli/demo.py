"""`arena demo` shows the bundled bots on a throwaway ladder."""

import sys

import click

from arena.cli import options


@click.command("demo", short_help="Watch the bundled bots race on a fresh ladder.")
@options.game_name
def command(game: str) -> None:
    """Open the dashboard on a throwaway ladder of the bundled bots.

    Without a terminal, play a short ladder and print its standings.
    """
    from arena.tui.demo import demo_ladder, play_briefly, play_on_screen

    with demo_ladder(game) as folder:
        if sys.stdin.isatty() and sys.stdout.isatty():
            play_on_screen(folder)
        else:
            play_briefly(folder)
