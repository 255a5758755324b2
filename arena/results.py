"""Result lines: one JSON object a match, written for scripts and for `arena rate`."""

import json

from arena.matches import MatchRecord
from ladder.finish import Finish

VERSION = 1


def result_line(record: MatchRecord) -> str:
    seats = [
        {
            "bot": seat.bot,
            "rank": seat.rank,
            "score": seat.score,
            "fault": seat.fault and {"kind": seat.fault.kind, "detail": seat.fault.detail},
            "strikes": len(seat.strikes),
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
