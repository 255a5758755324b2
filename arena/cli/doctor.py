"""`arena doctor`."""

from dataclasses import replace
from pathlib import Path

import click

from arena.cli import options


@click.command("doctor", short_help="Report what this machine can enforce, and its toolchains.")
@click.argument("folder", metavar="[DIR]", type=options.FOLDER, required=False)
def command(folder: Path | None) -> None:
    """Try the sandbox and each toolchain, with the settings of the ladder in DIR if one is named.

    The exit status is 1 if something that a ladder relies on cannot be enforced.
    """
    from arena.base.terminal import show_point
    from arena.competition.ladders.folder import Ladder
    from arena.model.confinement import FREE
    from arena.sandbox.doctor import examine

    bounds = FREE
    if folder:
        with Ladder(folder) as ladder:
            bounds = ladder.settings.confinement_in(ladder.path)
    failed = False
    for checkup in examine(replace(bounds, sandbox=True, memory=0)):
        show_point(checkup.mark, checkup.subject, checkup.finding)
        if checkup.mark == "FAIL":
            failed = True
    raise SystemExit(1 if failed else 0)
