"""`arena watch`: opens the dashboard."""

from pathlib import Path

import click

from arena.cli import options


@click.command("watch", short_help="Open the dashboard on a ladder, here or on a server.")
@click.argument("place", metavar="DIR|URL", type=click.Path())
def command(place: str) -> None:
    """Look on at a ladder or a tournament: live while it plays, and its last matches otherwise."""
    from arena.competition.ladders.layout import database_in
    from arena.tui.dashboard.opening import run_dashboard, run_remote_dashboard

    is_remote = place.lower().startswith(("http://", "https://"))
    if not is_remote:
        # This refuses a folder that holds no ladder.
        database_in(Path(place))
    options.need_terminal("The dashboard needs a terminal. For a script, use: arena ladder standings DIR")
    if is_remote:
        run_remote_dashboard(place)
    else:
        run_dashboard(Path(place))
