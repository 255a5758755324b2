"""The ways in which a person comes to the table."""

from dataclasses import replace
from pathlib import Path

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN
from arena.competition.unrated.challenges import challenge_request
from arena.human import saved_games
from arena.human.conduct import conduct_in_replay
from arena.human.locks import is_open
from arena.human.messages import GameSetup
from arena.model.match import Conduct, MatchRecord, MatchRequest, fresh_seed
from arena.model.program import Program
from arena.programs.finding import HUMAN, bundled_for, prepare

# For a seat whose own bot is not at hand, the first of these that plays the game.
_UNDERSTUDIES = ("search", "greedy", "random")


def rated(folder: Path, name: str, human_time: float | None) -> GameSetup:
    """A rated game that was left unfinished goes on first, so that leaving cannot dodge a loss."""
    from arena.competition.ladders.run import matchmaker_for

    with Ladder(folder) as ladder:
        if (folder / PLAN).exists():
            raise WrongCall(f"{folder} is a tournament. Name a ladder.")
        ladder.require_open_entries()
        ladder.require_same_rules()
        settings, playing = ladder.settings, ladder.playing()
        owners = ladder.owners()
        if len({owners.get(bot, bot) for bot in playing}) + 1 < settings.players[0]:
            raise WrongCall(f"{folder} has too few bots for a table. Add more with: arena ladder add DIR BOT")
        person = Program(ladder.enrol_person(name), ())
        for saved in saved_games.readable_games(saved_games.unfinished()):
            if saved.ladder == str(folder.resolve()) and saved.request.programs[saved.humans[0]].name == person.name:
                if saved.file and is_open(saved.file):
                    raise WrongCall(f"The rated game of {person.name} {saved_games.OPEN_ELSEWHERE}")
                return saved
        matchmaker = matchmaker_for(ladder)
        matchmaker.set_pool([person.name, *playing], owners)
        table = matchmaker.pair(around=person.name)
        programs = tuple(ladder.program(each, playing[each]) if each in playing else person for each in table)
        request = MatchRequest(ladder.ruleset, fresh_seed(), programs, settings.limits)
    return GameSetup(request, str(folder.resolve()), human_time)


def rematch(game_setup: GameSetup) -> GameSetup:
    if game_setup.ladder:
        return rated(
            Path(game_setup.ladder), game_setup.request.programs[game_setup.humans[0]].name, game_setup.human_time
        )
    request = replace(game_setup.request, seed=fresh_seed(), history=(), conduct=())
    return replace(game_setup, request=request, file=None)


def take_over(record: MatchRecord, moves: int, seat: int, folder: Path | None = None) -> GameSetup:
    """After so many moves. A replay names no commands, so the rivals come from its ladder or the bundled bots.

    A rival keeps its strikes and its forfeit up to then. Whoever is new in a seat starts without any.
    """
    bundled = bundled_for(record.ruleset.game)
    understudy = bundled[next(name for name in _UNDERSTUDIES if name in bundled)]
    programs = [prepare(bundled.get(each.bot, understudy)) for each in record.seats]
    if folder:
        with Ladder(folder) as ladder:
            for number, each in enumerate(record.seats):
                if snapshot := ladder.store.bots()[each.bot].snapshot:
                    programs[number] = ladder.program(each.bot, snapshot)
    programs[seat] = Program(HUMAN, ())
    conduct = conduct_in_replay(record, moves)
    for number, original in enumerate(record.seats):
        if number != seat and conduct[number].fault:
            # Its command is never run, and no other bot should get the blame.
            programs[number] = replace(programs[number], name=original.bot)
        elif number == seat or programs[number].name != original.bot or _was_a_person(record, number):
            conduct[number] = Conduct(seated_at=moves)
    request = MatchRequest(record.ruleset, record.seed, tuple(programs), record.limits, keep_logs=True)
    return GameSetup(replace(request, history=tuple(record.moves[:moves]), conduct=tuple(conduct)))


def _was_a_person(record: MatchRecord, seat: int) -> bool:
    """A person may have the name of a bundled bot."""
    movers = {move.by for move in record.moves if move.seat == seat}
    return "bot" not in movers and not record.seats[seat].start_ms


def challenge(folder: Path, names: list[str]) -> GameSetup:
    """Sets up an unrated match among a ladder's bots, for a person to watch."""
    return GameSetup(challenge_request(folder, names))
