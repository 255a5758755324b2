"""`arena replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from arena.cli import options

if TYPE_CHECKING:
    from arena.model.match import MatchRecord


@click.command("replay", short_help="Step through a stored match, review it, or verify it.")
@options.replay_source
@click.option("--text", is_flag=True, help="Print the match as text, even in a terminal.")
@click.option("--step", type=click.IntRange(min=0), metavar="N", help="Open the viewer at step N. Text ends there.")
@click.option("--seat", metavar="SEAT", help="View or review only this seat, given by its number or its bot's name.")
@click.option("--review", is_flag=True, help="Print each seat's chance of winning, and its costliest choices.")
@click.option("--json", "as_json", is_flag=True, help="Print the review as one JSON object.")
@click.option("--verify", is_flag=True, help="Recompute the match, and say only whether its result holds.")
@click.option("--trace", is_flag=True, help="Print the deal and every state, with its secrets, as a line of JSON.")
@click.option("--log", "log_of", metavar="SEAT", help="Print that seat's log instead.")
@click.option("--save", type=options.FILE, help="Write the match to a replay file of its own instead.")
def command(
    file: Path,
    match: str | None,
    text: bool,
    step: int | None,
    seat: str | None,
    review: bool,
    as_json: bool,
    verify: bool,
    trace: bool,
    log_of: str | None,
    save: Path | None,
) -> None:
    """Show the match in FILE, a replay file or a ladder's folder: in a viewer, or without a terminal as text.

    Without --match, --verify checks every match in it, and --trace prints a line for each.
    """
    from arena.base.terminal import say
    from arena.competition.replay_source import all_replays, choose_seat, one_replay, verify_replays
    from arena.formats.kept_replays import ReplayFile
    from arena.formats.trace import trace_line
    from arena.reports.match import show_taken_on_trust

    jobs = {"--review": review, "--trace": trace, "--verify": verify, "--log": log_of is not None, "--save": save}
    _refuse_ignored_options([name for name, given in jobs.items() if given], step, seat, as_json)
    options.refuse_to_overwrite(file, save)
    if verify:
        verification = verify_replays(file, match)
        say(f"Verified {verification.subject}: the seed, rules and moves give the stated result.")
        show_taken_on_trust(verification.on_trust)
        return
    if trace:
        for each in all_replays(file) if match is None else [one_replay(file, match)]:
            print(trace_line(each))
        return
    record = one_replay(file, match)
    seat_number = None if seat is None else choose_seat(record, seat)
    if review:
        _review(record, file, match, seat_number, as_json)
    elif log_of is not None:
        say(record.seats[choose_seat(record, log_of)].log.rstrip() or "(The log is empty.)")
    elif save:
        with ReplayFile(save) as saved:
            saved.add(record)
    else:
        _show(record, file, step, seat_number, text)


def _refuse_ignored_options(jobs: list[str], step: int | None, seat: str | None, as_json: bool) -> None:
    """`jobs` are the options that were given, of those that do something other than show the match."""
    if len(jobs) > 1 and {"--review", "--trace"}.intersection(jobs):
        raise click.UsageError(f"Give {jobs[0]} or {jobs[1]}, not both.")
    if step is not None and jobs:
        raise click.UsageError(f"--step does not go with {jobs[0]}. Leave one out.")
    if seat is not None and jobs and jobs != ["--review"]:
        raise click.UsageError(f"--seat does not go with {jobs[0]}. Leave one out.")
    if as_json and jobs not in (["--review"], ["--trace"]):
        raise click.UsageError("--json goes with --review. For every state as JSON, give --trace.")


def _review(record: "MatchRecord", file: Path, match: str | None, seat: int | None, as_json: bool) -> None:
    import json

    from arena.formats.kept_replays import place_to_reopen
    from arena.formats.review import review_document
    from arena.model.reviewer import review_seat
    from arena.reports.match import seat_names
    from arena.reports.progress import progress_bar
    from arena.reports.review import show_review
    from arena.system.cores import load_numerics_with_one_thread

    # On a judge's small arrays, numpy's threads spend most of their time waiting for each other.
    load_numerics_with_one_thread()
    seats = range(len(record.seats)) if seat is None else [seat]
    names = seat_names([each.bot for each in record.seats])
    reviews = []
    with progress_bar(len(seats), lambda: "seats reviewed") as advance:
        for number in seats:
            reviews.append(review_seat(record, number, names))
            advance()
    if as_json:
        print(json.dumps(review_document(record, reviews)))
        return
    # A ladder's last match is another one as soon as it plays on.
    needs_id = match is not None or file.is_dir()
    show_review(record, reviews, place_to_reopen(record, file, record.match if needs_id else None))


def _show(record: "MatchRecord", file: Path, step: int | None, seat: int | None, text: bool) -> None:
    from arena.competition.replay_source import check_step
    from arena.reports.match import show_choices_at, show_result, show_story

    if step is not None:
        check_step(record, step)
    if sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and not text:
        _view(record, file if file.is_dir() else None, step or 0, seat)
        return
    show_story(record, step)
    if step is None:
        show_result(record)
    else:
        show_choices_at(record, step, seat)


def _view(record: "MatchRecord", ladder: Path | None, step: int, seat: int | None) -> None:
    """Opens the viewer, and afterwards prints the result of each game that the user took over there."""
    from arena.base.terminal import say
    from arena.human import saved_games
    from arena.reports.match import show_result, show_where_kept
    from arena.tui.app import run_screen
    from arena.tui.play.game import new_replay_screen
    from arena.tui.replay_viewer import ReplayScreen

    taken_over: list[MatchRecord] = []

    def new_screen() -> ReplayScreen:
        screen = new_replay_screen(record, ladder, taken_over.append)
        screen.position = step
        screen.viewer = seat
        return screen

    unfinished_before = set(saved_games.unfinished())
    run_screen(new_screen)
    for each in taken_over:
        show_result(each)
        show_where_kept(each)
    if set(saved_games.resumable()) - unfinished_before:
        say("To go on with an unfinished game: arena play --resume")
