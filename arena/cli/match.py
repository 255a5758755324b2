import shlex
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from arena.base.errors import ArenaError
from arena.cli import options

_SHAPE_THE_GAME = ("game", "mode", "cards", "move_time", "bank", "start_time", "strikes", "sandbox", "memory")


@click.command("match", short_help="Play a match, or a series, between bots.")
@click.argument("bots", metavar="BOT...", nargs=-1, required=True, shell_complete=options.complete_bot)
@options.game
@click.option("--seed", metavar="TEXT", help="Fixes the deal. A result's seed plays that match again.")
@click.option("-n", "--matches", type=click.IntRange(min=1), default=1, metavar="MATCHES", help="Play a series.")
@click.option("--rotate", is_flag=True, help="In a series, move the bots one seat along after each match.")
@options.jobs
@click.option("--json", "as_json", is_flag=True, help="Print one result line for each match.")
@click.option("--replay", type=options.FILE, help="Write the replay here: a line for each match, with the bots' logs.")
@options.limits
@options.no_clock
@options.human_time
@options.confinement("off")
def command(
    bots: tuple[str, ...],
    seed: str | None,
    matches: int,
    rotate: bool,
    jobs: int | None,
    as_json: bool,
    replay: Path | None,
    **flags: Any,
) -> None:
    """Play BOTs against each other, seated in the order given.

    A BOT is a bundled bot's name (such as random or greedy), a folder with a bot.toml, a script or program
    file, a quoted command line, or human. Times are seconds, or carry a unit: 0.2, 200ms.
    """
    from arena.base.cores import default_jobs
    from arena.base.plain_text import counted, plain
    from arena.base.signals import run_until_stopped
    from arena.base.terminal import say
    from arena.formats.kept_replays import ReplayFile
    from arena.formats.results import result_line
    from arena.model import series
    from arena.model.match import MatchRecord, MatchRequest, fresh_seed
    from arena.model.ruleset import check_table_size, choose_ruleset
    from arena.programs.finding import origins_of, prepare_bots
    from arena.reports.match import seat_names, show_result
    from arena.reports.progress import progress_bar, warn_void
    from arena.reports.series import show_series
    from arena.runner.listeners import Listeners, one_by_one
    from arena.runner.places import LocalJobs, play_all

    options.refuse_to_overwrite(flags["cards"], replay)
    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"], len(bots))
    check_table_size(ruleset, len(bots))
    programs = prepare_bots(bots, ruleset.game, options.chosen_confinement(flags), humans=True)
    origins = origins_of(bots, programs)
    if at_console := any(program.is_human for program in programs):
        options.need_terminal("A human seat needs a terminal. Name a bot instead, such as greedy.")
    limits = options.chosen_limits(flags)
    seed = fresh_seed() if seed is None else seed
    requests = (
        MatchRequest(ruleset, each, tuple(programs[entrant] for entrant in seating), limits, replay is not None)
        for each, seating in zip(series.seeds(seed, matches), series.seatings(len(bots), rotate), strict=False)
    )
    seatings = series.seatings(len(bots), rotate)
    totals = series.SeriesTotals(seat_names([program.name for program in programs]), len(programs))
    played = 0

    def on_record(record: MatchRecord) -> None:
        nonlocal played
        played += 1
        if replay_file:
            replay_file.add(record)
        if as_json:
            print(result_line(record, origins), flush=True)
        elif matches == 1:
            show_result(record)
        else:
            totals.add(record, next(seatings))
        advance()

    with ExitStack() as stack:
        replay_file = stack.enter_context(ReplayFile(replay)) if replay else None
        with_bar = matches > 1 and not at_console and not (as_json and sys.stdout.isatty())
        advance = stack.enter_context(progress_bar(matches, wanted=with_bar))
        if at_console:
            from arena.tui.play.series import play_at_console

            finished = play_at_console(requests, flags["human_time"], on_record)
        else:
            jobs = min(matches, jobs or default_jobs(len(bots)))
            finished = run_until_stopped(
                lambda: play_all(requests, LocalJobs(jobs), Listeners(one_by_one(on_record), warn_void))
            )

    def command_for(seed: str, seating: Sequence[int]) -> str:
        shaping = options.repeated_flags(click.get_current_context(), _SHAPE_THE_GAME)
        return plain(shlex.join(["arena", "match", *shaping, "--seed", seed, *(bots[each] for each in seating)]))

    if totals.matches:
        say(
            f"{ruleset.load().title}, {counted(totals.matches, 'match')} from --seed {plain(shlex.quote(seed))}",
            "bold",
        )
        show_series(totals, command_for)
    if not finished:
        raise ArenaError(f"Stopped after {played:,} of {counted(matches, 'match')}.")
