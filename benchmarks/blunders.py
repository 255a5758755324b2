"""Plants one blunder in a finished match. Each is defined by the rules and the board alone, and never by a judge."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.model.match import MatchRecord, Move
from arena.model.playback import Playback, Step
from engine.game import Json

_LITTLE_HONEY = 2
_POINTS_THROWN_AWAY = 3


class Planted(NamedTuple):
    """The start of a match, whose last step has the blunder."""

    step: int
    history: tuple[Move, ...]


class _Moment(NamedTuple):
    """A move of the seat, with what it saw, and the steps of the match from that one on."""

    move: Move
    decision: str
    view: Json
    steps_from_here: Sequence[Step]


def _give_a_swarm_away(moment: _Moment) -> str | None:
    """In a close match, plays the swarm card while a rival is ahead with little honey.

    The rival gains a swarm and loses next to nothing. Doing so against a big pile is no blunder, since the pile goes.
    """
    if moment.decision != "play":
        return None
    rivals = list(moment.view["players"])
    own = rivals.pop(moment.move.seat)
    ahead = max(rivals, key=_swarm_strength)
    is_a_gift = _swarm_strength(ahead) > _swarm_strength(own) and ahead["honey"] <= _LITTLE_HONEY
    is_close = abs(own["swarms"] - max(rival["swarms"] for rival in rivals)) <= 1
    return f"play:{own['swarm_card']}" if is_a_gift and is_close else None


def _swarm_strength(player: Json) -> int:
    return int(player["honey"] + player["experience"])


def _end_the_turn_early(moment: _Moment) -> str | None:
    """Ends the turn where the bot went on to slay for 3 points or more, though it is within that of the leader."""
    if moment.decision != "play":
        return None
    scores = [player["score"] for player in moment.view["players"]]
    is_in_the_race = scores[moment.move.seat] >= max(scores) - _POINTS_THROWN_AWAY
    points = 0
    for event in (event.public for step in moment.steps_from_here for event in step.events):
        if event["type"] == "turn":
            break
        if event["type"] == "slay" and event["seat"] == moment.move.seat:
            points += event["points"]
    return "done" if points >= _POINTS_THROWN_AWAY and is_in_the_race else None


_BLUNDERS: dict[str, Callable[[_Moment], str | None]] = {"honey": _give_a_swarm_away, "siege": _end_the_turn_early}


def plant_blunder(record: MatchRecord, seat: int) -> Planted | None:
    """Changes the first move of the seat that can be made a blunder. Returns None if the match has no such move."""
    all_steps = list(Playback.of(record).steps(record.moves))
    state = Playback.of(record).state
    history: list[Move] = []
    for number, step in enumerate(all_steps):
        for move in step.moves:
            if move.seat != seat or move.by != "bot":
                continue
            moment = _Moment(move, step.decisions[seat].kind, state.view(seat), all_steps[number:])
            blunder = _BLUNDERS[record.ruleset.game](moment)
            if blunder and blunder != move.action:
                changed = [each._replace(action=blunder) if each.seat == seat else each for each in step.moves]
                return Planted(number, (*history, *changed))
        history += step.moves
        state.apply({move.seat: move.action for move in step.moves})
    return None
