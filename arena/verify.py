"""Checks that a replay's moves really lead to the result that it states."""

from arena.errors import ArenaError
from arena.matches import MatchRecord, match_id, ranks_with_forfeits
from arena.playback import Playback
from arena.referee.match import stand_in_dice
from engine.game import IllegalAction


def verify(record: MatchRecord, place: str) -> None:
    if problem := _first_problem(record):
        raise ArenaError(f"{place}: {problem}. The replay was changed or damaged: get a fresh copy.")


def _first_problem(record: MatchRecord) -> str | None:
    if record.match != match_id(record.seed):
        return f"the seed is not that of match {record.match}"
    playback = Playback.of(record)
    stand_ins = [stand_in_dice(record.seed, seat) for seat in range(len(record.seats))]
    try:
        for step in playback.steps(record.moves):
            for number, move in enumerate(step.moves, playback.moves_played - len(step.moves) + 1):
                legal = step.decisions[move.seat].legal
                if (move.by == "forced") != (len(legal) == 1):
                    return f"move {number} is marked {move.by!r}, with {len(legal)} legal actions"
                if move.by == "stand-in" and move.action != stand_ins[move.seat].choice(legal):
                    return f"move {number} is not the stand-in's choice"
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
    return None
