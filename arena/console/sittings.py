"""The ways in which a person comes to the table."""

from dataclasses import replace
from pathlib import Path

from arena.console import saved_games
from arena.console.messages import Sitting
from arena.errors import WrongCall
from arena.ladders.folder import Ladder
from arena.ladders.layout import PLAN
from arena.matches import MatchRecord, MatchRequest, fresh_seed
from arena.programs.finding import HUMAN, bundled_for, prepare
from arena.programs.program import Program
from arena.rulesets import check_table_size

# For a seat whose own bot is not at hand, the first of these that plays the game.
_UNDERSTUDIES = ("search", "greedy", "random")


def rated(folder: Path, name: str, human_time: float | None) -> Sitting:
    """A rated game that was left unfinished goes on first, so that leaving cannot dodge a loss."""
    from arena.ladders.run import matchmaker_for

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
        for saved in saved_games.readable_games():
            if saved.ladder == str(folder.resolve()) and saved.request.programs[saved.humans[0]].name == person.name:
                return saved
        matchmaker = matchmaker_for(ladder)
        matchmaker.set_pool([person.name, *playing], owners)
        table = matchmaker.pair(around=person.name)
        programs = tuple(ladder.program(each, playing[each]) if each in playing else person for each in table)
        request = MatchRequest(ladder.ruleset, fresh_seed(), programs, settings.limits)
    return Sitting(request, str(folder.resolve()), human_time)


def rematch(sitting: Sitting) -> Sitting:
    if sitting.ladder:
        return rated(Path(sitting.ladder), sitting.request.programs[sitting.humans[0]].name, sitting.human_time)
    return replace(sitting, request=replace(sitting.request, seed=fresh_seed(), history=()))


def take_over(record: MatchRecord, moves: int, seat: int, folder: Path | None = None) -> Sitting:
    """After so many moves. A replay names no commands, so the rivals come from its ladder or the bundled bots."""
    bundled = bundled_for(record.ruleset.game)
    understudy = bundled[next(name for name in _UNDERSTUDIES if name in bundled)]
    programs = [prepare(bundled.get(each.bot, understudy)) for each in record.seats]
    if folder:
        with Ladder(folder) as ladder:
            for number, each in enumerate(record.seats):
                if snapshot := ladder.store.bots()[each.bot].snapshot:
                    programs[number] = ladder.program(each.bot, snapshot)
    programs[seat] = Program(HUMAN, ())
    history = tuple(record.moves[:moves])
    return Sitting(MatchRequest(record.ruleset, record.seed, tuple(programs), record.limits, True, history=history))


def challenge(folder: Path, names: list[str]) -> Sitting:
    """An unrated match among a ladder's bots, by its rules and clocks."""
    with Ladder(folder) as ladder:
        programs = ladder.programs_named(names)
        check_table_size(ladder.ruleset, len(names))
        return Sitting(MatchRequest(ladder.ruleset, fresh_seed(), programs, ladder.settings.limits, keep_logs=True))
