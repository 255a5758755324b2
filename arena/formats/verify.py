"""Checks that a replay's moves really lead to the result that it states."""

from collections.abc import Mapping, Sequence

from arena.base.errors import ArenaError
from arena.formats.fault_audit import Disagreement, audit_faults, request_of
from arena.model.match import MatchRecord, match_id, ranks_with_forfeits, stand_in_dice
from arena.model.playback import Playback
from engine.game import IllegalAction, Result, State


def verify(record: MatchRecord, place: str, bots_only: bool = False) -> State:
    """Raises unless the replay is true, and returns the state at its end.

    With `bots_only`, it must be a match that bots played in one go.
    """
    try:
        return _check(record, bots_only)
    except Disagreement as problem:
        raise ArenaError(f"{place}: {problem}. The replay was changed or damaged: get a fresh copy.") from None


def _check(record: MatchRecord, bots_only: bool) -> State:
    if record.match != match_id(record.seed):
        raise Disagreement(f"the seed is not that of match {record.match}")
    playback = Playback.of(record)
    try:
        offered = _check_moves(record, playback)
    except IllegalAction as error:
        raise Disagreement(f"at move {playback.moves_played + 1}, {error}") from None
    if playback.state.decisions():
        raise Disagreement(f"the moves stop after {len(record.moves)}, before the game is over")
    _check_result(record, playback.state.result())
    _check_faults(record, offered, bots_only)
    return playback.state


def _check_moves(record: MatchRecord, playback: Playback) -> dict[int, Sequence[str]]:
    """Plays every move, and checks who is said to have chosen it.

    Returns the legal actions at each move of a stand-in, by the move's position.
    """
    stand_ins = [stand_in_dice(record.seed, seat) for seat in range(len(record.seats))]
    offered = {}
    for step in playback.steps(record.moves):
        first_position = playback.moves_played - len(step.moves)
        for position, move in enumerate(step.moves, first_position):
            legal = step.decisions[move.seat].legal
            if (move.by == "forced") != (len(legal) == 1):
                raise Disagreement(f"move {position + 1} is marked {move.by!r}, with {len(legal)} legal actions")
            if move.by == "stand-in":
                if move.action != stand_ins[move.seat].choice(legal):
                    raise Disagreement(f"move {position + 1} is not the stand-in's choice")
                offered[position] = legal
            elif (move.ms is None) != (move.by == "forced"):
                time = "no time" if move.ms is None else "a time"
                raise Disagreement(f"move {position + 1} is marked {move.by!r}, but has {time}")
    return offered


def _check_result(record: MatchRecord, result: Result) -> None:
    ranks = ranks_with_forfeits(result.ranks, [bool(seat.fault) for seat in record.seats])
    _require_same("scores", [seat.score for seat in record.seats], result.scores)
    _require_same("ranks", [seat.rank for seat in record.seats], ranks)
    _require_same("outcome", record.outcome, result.outcome)
    _require_same("decisions", record.decisions, sum(move.ms is not None for move in record.moves))


def _require_same(name: str, stated: object, computed: object) -> None:
    if stated != computed:
        raise Disagreement(f"it states {name} {stated}, but its moves give {computed}")


def _check_faults(record: MatchRecord, offered: Mapping[int, Sequence[str]], bots_only: bool) -> None:
    """Checks the faults against the moves, and that each fault's evidence is the request of its own decision."""
    for seat, audit in zip(record.seats, audit_faults(record, bots_only), strict=True):
        for fault, choice in zip([*seat.strikes, seat.fault], [*audit.strikes, audit.forfeit], strict=True):
            request = request_of(fault) if fault else {}
            if choice and request and request.get("legal") != list(offered[choice.position]):
                raise Disagreement(f"the fault at move {choice.position + 1} quotes the request of another decision")
