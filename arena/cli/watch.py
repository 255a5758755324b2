import sys
from pathlib import Path

import click

from arena.cli import options
from arena.errors import WrongCall


@click.command("watch", short_help="Open the dashboard on a ladder.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
def command(folder: Path) -> None:
    """Look on at the ladder in DIR: live while `arena ladder run` plays it, and its last matches otherwise."""
    from arena.tui.dashboard import Dashboard
    from arena.tui.source import LadderSource

    source = LadderSource(folder)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise WrongCall("The dashboard needs a terminal. For a script, use: arena ladder standings DIR")
    dashboard = Dashboard(source)
    dashboard.run()
    sys.exit(dashboard.return_code)
