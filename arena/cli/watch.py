from pathlib import Path

import click

from arena.cli import options


@click.command("watch", short_help="Open the dashboard on a ladder.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
def command(folder: Path) -> None:
    """Look on at the ladder in DIR: live while `arena ladder run` plays it, and its last matches otherwise."""
    from arena.ladders.layout import database_in
    from arena.tui.dashboard.opening import run_dashboard

    database_in(folder)
    options.need_terminal("The dashboard needs a terminal. For a script, use: arena ladder standings DIR")
    run_dashboard(folder)
