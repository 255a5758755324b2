"""Result lines: one JSON object a match, written for scripts and for `arena rate`."""

import json

from arena.model.match import MatchRecord
from ladder.finish import Finish

VERSION = 1


def result_line(record: MatchRecord, origins: dict[str, str] | None = None) -> str:
    """`origins` says, by name, where each bot lies. A ladder needs none, since its names are unique."""
    seats = [
        {
            "bot": seat.bot,
            "rank": seat.rank,
            "score": seat.score,
            "fault": seat.fault and {"kind": seat.fault.kind, "detail": seat.fault.detail},
            "strikes": len(seat.strikes),
            **({"origin": origins[seat.bot]} if origins and seat.bot in origins else {}),
        }
        for seat in record.seats
    ]
    line = {
        "match": record.match,
        "game": record.ruleset.game,
        "seed": record.seed,
        "decisions": record.decisions,
        "ranks": [seat.rank for seat in record.seats],
        "seats": seats,
        **({"outcome": record.outcome} if record.outcome else {}),
        "mode": record.ruleset.mode,
        "version": VERSION,
    }
    return json.dumps(line, separators=(",", ":"))


def finish_of(record: MatchRecord) -> Finish:
    return tuple((seat.bot, seat.rank) for seat in record.seats)
