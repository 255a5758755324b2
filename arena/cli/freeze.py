import shlex
import sys
from pathlib import Path
from typing import Any

import click

from arena.base.errors import ArenaError, WrongCall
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
    from arena.base.signals import run_until_stopped
    from arena.base.terminal import say, warn
    from arena.competition.ladders.folder import Ladder
    from arena.competition.ladders.freeze_report import FreezeProgress, upload_line, verdict_lines
    from arena.competition.ladders.freeze_run import see_freeze_through
    from arena.competition.ladders.freezing import Terms, close_entries, settlement_of
    from arena.competition.ladders.standings_report import show_ladder
    from arena.reports.progress import status_line
    from ladder.entrants import Entrants
    from ladder.ledger import Ledger

    form = options.chosen_form(as_json, as_csv)
    terms = Terms(flags["matches"], flags["budget"], flags["cut"])
    with Ladder(folder) as ladder:
        if undo:
            if terms != Terms():
                raise WrongCall("--undo takes no --matches, --budget or --cut. Leave those out.")
            was_frozen = ladder.store.freeze() is not None
            ladder.store.set_freeze(None)
            say("Entries are open again, and all matches count." if was_frozen else "The ladder was not frozen.")
            return
        # Asked for first, so that entries stay open if the settings or the sandbox would stop the freeze.
        places = options.chosen_places(flags, ladder.settings.players[-1])
        _ = ladder.confinement
        ladder.require_same_rules()
        freeze = close_entries(ladder, terms)
        entrants = Entrants(ladder.store)
        waiting = entrants.waiting()
        with status_line(FreezeProgress(ladder).words) as show_progress:
            if not run_until_stopped(lambda: see_freeze_through(ladder, places, show_progress)):
                raise ArenaError(
                    f"Stopped. Entries stay closed. To go on: arena ladder freeze {shlex.quote(str(folder))}"
                )
        for upload in filter(None, map(entrants.submission, waiting)):
            warn(upload_line(upload))
        settlement = settlement_of(ladder, freeze, Ledger())
    show_ladder(folder, form, afresh=True)
    sys.stdout.flush()
    for line in verdict_lines(freeze, settlement.close_calls(), settlement.places):
        (say if form == "table" else warn)(line)
