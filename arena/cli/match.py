"""`arena match`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from arena.base.errors import ArenaError
from arena.cli import options

_SHAPE_THE_GAME = ("game", "mode", "cards", "start_time", "strikes", "sandbox", "memory")


@click.command("match", short_help="Play a match, or a series, between bots.")
@click.argument("bots", metavar="BOT...", nargs=-1, required=True, shell_complete=options.complete_bot)
@options.game
@click.option("--seed", metavar="TEXT", help="Fixes the deal. A result's seed plays that match again.")
@click.option(
    "-n",
    "--matches",
    type=click.IntRange(min=1),
    default=1,
    metavar="MATCHES",
    help="Play a series of so many matches.",
)
@click.option("--rotate", is_flag=True, help="In a series, move the bots one seat along after each match.")
@options.jobs
@click.option("--json", "as_json", is_flag=True, help="Print one result line for each match.")
@click.option("--replay", type=options.FILE, help="Write the replay here: a line for each match, with the bots' logs.")
@options.limits_with_odds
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
    file, a quoted command line, or human. "mine depth=7" sets a parameter of the bot in the folder mine, and
    mine@HEAD is that bot as git has it. Times are seconds, or carry a unit: 0.2, 200ms.
    """
    from arena.base.plain_text import counted
    from arena.formats.kept_replays import ReplayFile
    from arena.model.ruleset import check_table_size, choose_ruleset
    from arena.programs.finding import prepare_bots
    from arena.workshop.odds import named_with_clocks
    from arena.workshop.series import Series, SeriesOutput, play_among_bots

    options.refuse_to_overwrite(flags["cards"], replay)
    ruleset = choose_ruleset(flags["game"], flags["mode"], flags["cards"], len(bots))
    check_table_size(ruleset, len(bots))
    limits = options.chosen_limits_with_odds(flags, len(bots))
    programs = prepare_bots(bots, ruleset.game, options.chosen_confinement(flags), humans=True)
    programs = named_with_clocks(programs, limits)
    series = Series(ruleset, bots, programs, limits, options.chosen_seed(seed), matches, rotate)
    if series.has_person:
        options.need_terminal("A human seat needs a terminal. Name a bot instead, such as greedy.")
    requests = series.requests(keep_logs=replay is not None)
    with ReplayFile(replay) if replay else nullcontext() as replay_file:
        output = SeriesOutput(series, as_json, replay_file)
        if series.has_person:
            from arena.tui.play.series import play_at_console

            finished = play_at_console(requests, flags["human_time"], output.add)
        else:
            finished = play_among_bots(series, requests, jobs, output)
    output.show_totals(options.repeated_flags(click.get_current_context(), _SHAPE_THE_GAME))
    if not finished:
        raise ArenaError(f"Stopped after {output.played:,} of {counted(matches, 'match')}.")
