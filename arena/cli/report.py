"""`arena report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli import options

if TYPE_CHECKING:
    from arena.competition.report.source import Source


@click.command("report", short_help="Show where a bot loses across many matches, and why.")
@click.argument("path", metavar="SOURCE", type=click.Path(path_type=Path))
@click.option("--bot", metavar="NAME", help="Report only on this bot.")
@click.option(
    "--sample",
    type=click.IntRange(min=0),
    metavar="N",
    help="Review N matches of each bot: those with the lowest ids. By default 20, or none with --rows or over 6 bots.",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, options.MAX_JOBS),
    metavar="JOBS",
    help="Processes to work in. By default, one for each core.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--rows",
    type=click.Choice(["seats", "moves"], case_sensitive=False),
    help="Write a table instead, with a row for each seat of each match, or for each move.",
)
@click.option("-o", "--output", type=options.FILE, help="The file for --rows. Its name ends in .csv or .parquet.")
def command(
    path: Path,
    bot: str | None,
    sample: int | None,
    jobs: int | None,
    as_json: bool,
    rows: str | None,
    output: Path | None,
) -> None:
    """Report on the bots in SOURCE, which is a file of replays or a ladder's folder.

    It gives each bot's score by rival, table size, seat, deal and ending, and its faults. It also reviews a sample of
    the bot's matches, and lists the kinds of choice that cost most.
    """
    import json

    from arena.system.cores import load_numerics_with_one_thread, usable_cores

    # On a judge's small arrays, numpy's threads spend most of their time waiting for each other.
    load_numerics_with_one_thread()

    from arena.competition.report.collecting import MOST_BOTS_IN_DETAIL
    from arena.competition.report.compiling import compile_report
    from arena.competition.report.source import Source
    from arena.formats.bot_report import report_document
    from arena.reports.bot_report import show_report

    if (rows is None) != (output is None):
        raise click.UsageError("--rows and -o go together, as in: --rows seats -o seats.csv")
    if rows and as_json:
        raise click.UsageError("Give --json or --rows, not both.")
    if rows == "seats" and sample:
        raise click.UsageError("--sample reviews moves, so it goes with --rows moves and not with --rows seats.")
    source = Source(path, bot)
    jobs = jobs or usable_cores()
    if rows and output:
        _write_rows(source, rows, output, sample or 0, jobs)
        return
    report = compile_report(source, sample, jobs)
    if as_json:
        print(json.dumps(report_document(report)))
    else:
        few_bots = len({each.bot for each in report.bots}) <= MOST_BOTS_IN_DETAIL
        show_report(report, in_detail=few_bots or sample is not None)


def _write_rows(source: "Source", rows: str, output: Path, sample: int, jobs: int) -> None:
    from arena.base.plain_text import counted
    from arena.base.terminal import warn
    from arena.competition.report.rows import write_move_rows, write_seat_rows
    from arena.formats.row_files import RowFile

    options.refuse_to_overwrite(source.path, output)
    with RowFile(output) as file:
        if rows == "seats":
            write_seat_rows(source, file, jobs)
        else:
            without_replay = write_move_rows(source, file, sample, jobs)
            if without_replay:
                warn(f"Left out, since the ladder has dropped their replays: {counted(without_replay, 'match')}.")
    for remark in source.remarks():
        warn(remark)
    warn(f"Wrote {counted(file.rows_written, 'row')} to {output}")
