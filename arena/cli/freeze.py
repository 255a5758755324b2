"""`arena ladder freeze`."""

import sys
from pathlib import Path
from typing import Any

import click

from arena.base.errors import WrongCall
from arena.cli import options

_COUNT = click.IntRange(1, 10_000_000)


@click.command("freeze")
@options.ladder_folder
@click.option("-n", "--matches", type=_COUNT, metavar="N", help="Fresh matches for each bot. By default 200.")
@click.option(
    "--budget", type=_COUNT, metavar="N", help="The most for a bot whose place is close. By default 4 times --matches."
)
@click.option("--cut", type=_COUNT, metavar="PLACE", help="Settle who is in up to PLACE, not the order of the top 8.")
@click.option("--undo", is_flag=True, help="Open entries again, and rate all matches again.")
@options.places
@options.standings_form
def command(folder: Path, undo: bool, as_json: bool, as_csv: bool, **flags: Any) -> None:
    """Close entries, and settle the table with fresh matches.

    Uploads that still wait are examined first. A server may be running or not. Stop at any moment, and run again
    to go on.
    """
    from arena.base.terminal import say, warn
    from arena.competition.ladders.folder import Ladder
    from arena.competition.ladders.freeze_run import freeze_ladder
    from arena.competition.ladders.freezing import FreezeRequest, reopen_entries
    from arena.competition.ladders.standings_report import show_ladder

    form = options.chosen_form(as_json, as_csv)
    wanted = FreezeRequest(flags["matches"], flags["budget"], flags["cut"])
    with Ladder(folder) as ladder:
        if undo:
            if wanted != FreezeRequest():
                raise WrongCall("--undo takes no --matches, --budget or --cut. Leave those out.")
            was_frozen = reopen_entries(ladder)
            say("Entries are open again, and all matches count." if was_frozen else "The ladder was not frozen.")
            return
        verdict = freeze_ladder(ladder, wanted, options.chosen_places(flags, ladder.settings.players[-1]))
    show_ladder(folder, form, afresh=True)
    sys.stdout.flush()
    # Beside JSON or CSV the verdict goes to stderr, so that a program reads only the data.
    show = say if form == "table" else warn
    for line in verdict:
        show(line)
