"""`arena tune`."""

import json
from typing import Any

import click

from arena.cli import options


@click.command("tune", short_help="Search for the best values of a bot's parameters.")
@click.argument("bot", shell_complete=options.complete_bot)
@click.option(
    "--against",
    metavar="BOT",
    multiple=True,
    shell_complete=options.complete_bot,
    help="A rival to play. Give it again for more. By default, BOT with its defaults.",
)
@click.option(
    "-n",
    "--matches",
    type=click.IntRange(1, 10_000_000),
    default=4000,
    metavar="MATCHES",
    help="How many to play in all, the confirming ones included. By default 4,000.",
)
@options.game
@click.option("--players", type=click.IntRange(min=1), metavar="N", help="The table size. By default the smallest.")
@click.option("--seed", metavar="TEXT", help="Any text. The same seed gives the same search and the same deals.")
@options.places
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@options.limits
@options.confinement("off")
def command(
    bot: str, against: tuple[str, ...], matches: int, players: int | None, seed: str | None, as_json: bool, **flags: Any
) -> None:
    """Search for the best values of the parameters in BOT's bot.toml, and measure their gain on fresh matches.

    With "mine depth=7" as BOT, depth is held at 7. A run that was stopped goes on when you give the same command again.
    """
    from arena.base.extras import require_extra
    from arena.system.cores import load_numerics_with_one_thread

    require_extra("tune")
    load_numerics_with_one_thread()
    from arena.base.terminal import warn
    from arena.model.ruleset import choose_ruleset
    from arena.programs.finding import find_bot, prepare_bots
    from arena.workshop.tuning.job import TuningJob, free_parameters
    from arena.workshop.tuning.journal import open_journal
    from arena.workshop.tuning.report import show_tuning, tuning_summary, warn_of_forfeits
    from arena.workshop.tuning.run import TuningRun

    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"], players)
    players = options.chosen_sizes(str(players) if players else None, ruleset.load().table_sizes)[0]
    places = options.chosen_places(flags, players)
    found = find_bot(bot, ruleset.game)
    # A bot with nothing to tune is refused before anything is built.
    free_parameters(found)
    program, *rivals = prepare_bots([bot, *against], ruleset.game, options.chosen_confinement(flags))
    job = TuningJob(found, program, tuple(rivals), ruleset, options.chosen_limits(flags), players, matches, seed)
    conditions = job.conditions()
    with open_journal(found.label, conditions, options.chosen_seed(seed)) as journal:
        run = TuningRun(job, journal)
        run.play(places)
        if job.conditions() != conditions:
            warn("A bot's files changed during the run, so the result may be that of two different bots.")
        summary = tuning_summary(run)
        if as_json:
            warn_of_forfeits(run)
            print(json.dumps(summary), flush=True)
        else:
            show_tuning(run, summary, bot)
        journal.discard()
