"""`arena cards`."""

import json
from pathlib import Path
from typing import Any

import click

from arena.cli import options


@click.command("cards", short_help="Check a card file, and report its balance.")
@click.argument("file", type=options.FILE, required=False)
@options.game
@click.option("--check", "only_check", is_flag=True, help="Only check the file for mistakes.")
@click.option("--print", "only_print", is_flag=True, help="Only print the shipped card file, to start your own from.")
@click.option(
    "--bot",
    default="greedy",
    show_default=True,
    shell_complete=options.complete_bot,
    help="The bot that fills every seat.",
)
@click.option("--players", metavar="SIZES", help="Table sizes to study: 3, 2-5 or 2,4. By default, all.")
@click.option(
    "-n",
    "--matches",
    type=click.IntRange(min=1),
    default=500,
    metavar="N",
    help="The matches to play at each table size. By default 500.",
)
@click.option("--seed", metavar="TEXT", help="Any text. The same seed gives the same deals.")
@options.jobs
@click.option("--json", "as_json", is_flag=True, help="Print the report as one JSON object.")
@options.clocks
def command(file: Path | None, only_check: bool, only_print: bool, as_json: bool, **flags: Any) -> None:
    """Check the cards in FILE, or the shipped ones, and play equal bots to see how they are balanced."""
    from arena.base.terminal import say, warn
    from arena.model.ruleset import choose_ruleset
    from arena.programs.finding import prepare_bots
    from arena.reports.balance import show_balance
    from arena.workshop.balance import BalanceStudy, possible_sizes

    file = file or flags["cards"]
    ruleset = choose_ruleset(flags["game"], flags["mode"], file)
    game = ruleset.load()
    if only_print:
        print(game.shipped_cards.read_text("utf-8"), end="")
        return
    sizes = options.chosen_sizes(flags["players"], possible_sizes(game, mode_is_chosen=bool(flags["mode"])))
    [bot] = prepare_bots([flags["bot"]], game.name)
    if only_check or not as_json:
        say(f"{file or 'The shipped card file'} has no mistakes: {len(game.card_actions())} cards for {game.title}.")
    if ruleset.edition < game.latest_edition:
        warn(f"It plays edition {ruleset.edition} of the rules. For the latest, set edition = {game.latest_edition}.")
    if only_check:
        return
    rulesets = {size: choose_ruleset(game.name, flags["mode"], file, size) for size in sizes}
    study = BalanceStudy(rulesets, bot, flags["matches"], options.chosen_limits(flags))
    study.play(options.chosen_seed(flags["seed"]), flags["jobs"])
    if as_json:
        print(json.dumps(study.report()))
    else:
        show_balance(study.report(), game.outcomes)
