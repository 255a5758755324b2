"""`arena duel`."""

import json
import sys
from typing import Any

import click

from arena.base.errors import WrongCall
from arena.cli import options

_ELO = click.FloatRange(-1000, 1000)
_RATE = click.FloatRange(0, 0.5, min_open=True, max_open=True)
_STATUSES = {"better": 0, "not better": 1, None: 3}


@click.command("duel", short_help="Find out whether a change made a bot better.")
@click.argument("new", shell_complete=options.complete_bot)
@click.argument("old", shell_complete=options.complete_bot)
@options.game
@click.option("--players", type=click.IntRange(min=1), metavar="N", help="The table size. By default the smallest.")
@click.option("--elo0", type=_ELO, default=0, metavar="ELO", help="A lead this small is not better. By default 0.")
@click.option("--elo1", type=_ELO, default=20, metavar="ELO", help="A lead this large is better. By default 20.")
@click.option("--alpha", type=_RATE, default=0.05, metavar="P", help="The chance of a false 'better'. By default 0.05.")
@click.option(
    "--beta", type=_RATE, default=0.05, metavar="P", help="The chance of a false 'not better'. By default 0.05."
)
@click.option(
    "-n",
    "--max-matches",
    type=click.IntRange(min=1),
    default=20_000,
    metavar="N",
    help="Stop undecided after so many matches. By default 20,000.",
)
@click.option("--seed", metavar="TEXT", help="Any text. The same seed gives the same deals.")
@options.places
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as one JSON object.")
@options.limits_with_odds
@options.confinement("off")
def command(
    new: str,
    old: str,
    players: int | None,
    max_matches: int,
    seed: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play NEW against OLD until a sequential test can say whether NEW is better.

    NEW takes each seat in turn, and OLD fills the others. The exit status is 0 for better, 1 for not better,
    and 3 if the cap or Ctrl-C came first.

    `arena duel mine mine@HEAD` plays the folder mine against its last commit in git.
    """
    from arena.model.ruleset import choose_ruleset
    from arena.programs.finding import prepare_bots
    from arena.reports.progress import progress_bar
    from arena.runner.foreground import play_in_foreground
    from arena.workshop.duel import Duel
    from arena.workshop.duel_report import duel_status, duel_summary, show_duel
    from arena.workshop.odds import named_with_clocks
    from ladder.sprt import Sprt

    test = Sprt(flags["elo0"], flags["elo1"], flags["alpha"], flags["beta"])
    if not (test.elo0 < test.elo1 and test.alpha + test.beta < 1):
        raise WrongCall("--elo0 must be below --elo1, and --alpha and --beta must be numbers. Try --elo0 0 --elo1 20.")
    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"], players)
    players = options.chosen_sizes(str(players) if players else None, ruleset.load().table_sizes)[0]
    places = options.chosen_places(flags, players)
    limits = options.chosen_limits_with_odds(flags, bots=2)
    programs = prepare_bots([new, old], ruleset.game, options.chosen_confinement(flags))
    new_program, old_program = named_with_clocks(programs, limits)
    seed = options.chosen_seed(seed)
    duel = Duel(new_program, old_program, ruleset, limits, players, seed, max_matches, test)
    with progress_bar(None, lambda: duel_status(duel)) as advance:
        finished = play_in_foreground(duel.requests(), places, duel.add, lambda _: advance())
    summary = duel_summary(duel, finished)
    if as_json:
        print(json.dumps(summary))
    else:
        show_duel(duel, summary)
    sys.exit(_STATUSES[duel.verdict])
