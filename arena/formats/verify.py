"""Checks that a replay's moves really lead to the result that it states."""

from collections.abc import Mapping, Sequence

from arena.base.errors import ArenaError
from arena.formats.fault_audit import Disagreement, audit_faults, request_of
from arena.model.match import MatchRecord, match_id, ranks_with_forfeits, stand_in_dice
from arena.model.playback import Playback
from engine.game import IllegalAction


def verify(record: MatchRecord, place: str, bots_only: bool = False) -> None:
    """With `bots_only`, the match must be one that bots played in one go."""
    if problem := _first_problem(record, bots_only):
        raise ArenaError(f"{place}: {problem}. The replay was changed or damaged: get a fresh copy.")


def _first_problem(record: MatchRecord, bots_only: bool) -> str | None:
    if record.match != match_id(record.seed):
        return f"the seed is not that of match {record.match}"
    playback = Playback.of(record)
    stand_ins = [stand_in_dice(record.seed, seat) for seat in range(len(record.seats))]
    # The legal actions at each stand-in move, by its position.
    offered: dict[int, Sequence[str]] = {}
    try:
        for step in playback.steps(record.moves):
            for number, move in enumerate(step.moves, playback.moves_played - len(step.moves) + 1):
                legal = step.decisions[move.seat].legal
                if (move.by == "forced") != (len(legal) == 1):
                    return f"move {number} is marked {move.by!r}, with {len(legal)} legal actions"
                if move.by == "stand-in" and move.action != stand_ins[move.seat].choice(legal):
                    return f"move {number} is not the stand-in's choice"
                if move.by != "stand-in" and (move.ms is None) != (move.by == "forced"):
                    return f"move {number} is marked {move.by!r}, but has {'no' if move.ms is None else 'a'} time"
                if move.by == "stand-in":
                    offered[number - 1] = legal
    except IllegalAction as error:
        return f"at move {playback.moves_played + 1}, {error}"
    if playback.state.decisions():
        return f"the moves stop after {len(record.moves)}, before the game is over"
    result = playback.state.result()
    ranks = ranks_with_forfeits(result.ranks, [bool(seat.fault) for seat in record.seats])
    for name, stated, computed in (
        ("scores", [seat.score for seat in record.seats], result.scores),
        ("ranks", [seat.rank for seat in record.seats], ranks),
        ("outcome", record.outcome, result.outcome),
        ("decisions", record.decisions, sum(move.ms is not None for move in record.moves)),
    ):
        if stated != computed:
            return f"it states {name} {stated}, but its moves give {computed}"
    return _fault_problem(record, offered, bots_only)


def _fault_problem(record: MatchRecord, offered: Mapping[int, Sequence[str]], bots_only: bool) -> str | None:
    try:
        audits = audit_faults(record, bots_only)
    except Disagreement as problem:
        return str(problem)
    for seat, audit in zip(record.seats, audits, strict=True):
        for fault, choice in zip([*seat.strikes, seat.fault], [*audit.strikes, audit.forfeit], strict=True):
            request = request_of(fault) if fault else {}
            if choice and request and request.get("legal") != list(offered[choice.position]):
                return f"the fault at move {choice.position + 1} quotes the request of another decision"
    return None
