from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from arena.base.errors import WrongCall
from arena.cli import options
from engine.fields import FieldError


@click.command("play", short_help="Sit down and play, against bots or a friend.")
@click.argument("opponents", metavar="[BOT]...", nargs=-1, shell_complete=options.complete_bot)
@options.game
@click.option("--name", "names", multiple=True, metavar="NAME", help="Your name. Give it again for a second person.")
@click.option("--resume", is_flag=True, help="Go on with your latest unfinished game.")
@click.option("--ladder", type=options.FOLDER, help="Play a rated match on this ladder, under --name.")
@click.option("--seed", metavar="TEXT", help="Fixes the deal.")
@options.human_time
@options.limits
def command(
    opponents: tuple[str, ...],
    names: tuple[str, ...],
    resume: bool,
    ladder: Path | None,
    seed: str | None,
    **flags: Any,
) -> None:
    """Play against the BOTs, or choose opponents on screen. `human` is another person at this terminal."""
    from arena.base.terminal import say
    from arena.human import saved_games, setup
    from arena.human.messages import GameSetup
    from arena.model.match import MatchRecord, MatchRequest, fresh_seed
    from arena.model.ruleset import check_table_size, choose_ruleset
    from arena.programs.finding import HUMAN, prepare_bots
    from arena.programs.manifest import check_name
    from arena.reports.match import show_result, show_where_kept
    from arena.tui.app import run_screen
    from arena.tui.play.game import GameScreen
    from arena.tui.play.lobby import LobbyScreen

    def seat_me(game: str, mode: str | None, rivals: list[str]) -> GameSetup:
        ruleset = choose_ruleset(game, mode, flags["cards"] if game == flags["game"] else None)
        check_table_size(ruleset, 1 + len(rivals))
        programs = prepare_bots([HUMAN, *rivals], game, humans=True)
        people = [seat for seat, program in enumerate(programs) if program.is_human]
        for number, seat in enumerate(people):
            usual = HUMAN if len(people) == 1 else f"Player {number + 1}"
            programs[seat] = replace(programs[seat], name=names[number] if number < len(names) else usual)
        limits = options.chosen_limits(flags)
        request = MatchRequest(ruleset, fresh_seed() if seed is None else seed, tuple(programs), limits, keep_logs=True)
        return GameSetup(request, human_time=flags["human_time"])

    try:
        names = tuple(check_name(name, "--name") for name in names)
    except FieldError as error:
        raise WrongCall(str(error)) from None
    if ladder and (len(names) != 1 or opponents or seed is not None):
        raise WrongCall("A rated match needs one --name, and the ladder chooses the opponents and the deal.")
    alone = choose_ruleset(flags["game"], flags["mode"], flags["cards"]).load().table_sizes[-1] == 1 and not ladder
    game_setup = saved_games.latest() if resume else None
    game_setup = game_setup or (seat_me(flags["game"], flags["mode"], list(opponents)) if opponents or alone else None)
    options.need_terminal("Playing needs a terminal.")
    if ladder and not game_setup:
        game_setup = setup.rated(ladder, names[0], flags["human_time"])
    records: list[MatchRecord] = []
    if game_setup:
        run_screen(lambda: GameScreen(game_setup, records.append))
    else:
        unfinished = next(saved_games.readable_games(saved_games.resumable()), None)
        run_screen(lambda: LobbyScreen(flags["game"], seat_me, unfinished, records.append, flags["mode"]))
    if records:
        show_result(records[-1])
        show_where_kept(records[-1])
    if saved_games.resumable():
        say("To go on with an unfinished game: arena play --resume")
