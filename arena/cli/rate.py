from pathlib import Path

import click

from arena.cli import options


@click.command("rate", short_help="Standings from a file of result lines.")
@click.argument("file", type=options.FILE)
@options.standings_form
def command(file: Path, as_json: bool, as_csv: bool) -> None:
    """Rate the result lines in FILE, or in standard input if FILE is -.

    A line needs only seats[].bot and seats[].rank.
    """
    from arena.reports.standings import show_standings
    from arena.results import read_results
    from ladder.contradictions import notes_on
    from ladder.fitting import Fitted
    from ladder.ratings import Ratings

    form = options.chosen_form(as_json, as_csv)
    ratings = Ratings()
    for finish, held in read_results(file):
        ratings.add([finish])
        for (bot, _), its_held in zip(finish, held or [], strict=False):
            ratings.add_outcome(bot, its_held)
    results = ratings.results()
    standings = Fitted(results).standings()
    show_standings(standings, notes_on(results, standings), form)
