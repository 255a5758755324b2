"""`arena rate`."""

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
    from arena.base.terminal import warn
    from arena.competition.result_ratings import rate_file
    from arena.reports.standings import show_standings

    form = options.chosen_form(as_json, as_csv)
    rated = rate_file(file)
    for warning in rated.warnings:
        warn(warning)
    show_standings(rated.standings, rated.notes, rated.success_column, form)
