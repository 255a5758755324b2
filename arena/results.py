"""Result lines: one JSON object a match, written for scripts and read by `arena rate`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from arena.errors import ArenaError
from arena.files import read_json_objects
from arena.matches import MatchRecord
from engine.fields import FieldError, check_version, quoted
from engine.game import Json
from ladder.finish import Finish

VERSION = 1
MAX_LINE_CHARS = 1024 * 1024
MAX_SEATS = 64
_EXAMPLE = '{"seats":[{"bot":"a","rank":1},{"bot":"b","rank":2}]}'


class Result(NamedTuple):
    """What `arena rate` takes from a line."""

    finish: Finish
    # Whether each seat held. Empty in a game with nothing to hold.
    held: list[bool]
    # It was played after its ladder's entries had closed.
    fresh: bool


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


def read_results(path: Path) -> Iterator[Result]:
    """Those that count: a void one is left out."""
    for place, line in read_json_objects(path, MAX_LINE_CHARS):
        try:
            check_version(line, VERSION)
            finish = _finish_in(line)
        except FieldError as error:
            raise ArenaError(f"{place}: {error} A result line is like {_EXAMPLE}") from None
        if _field(line, "void"):
            continue
        held = []
        if (outcome := str(_field(line, "outcome")).lower()) in ("held", "fallen"):
            held = [outcome == "held" and not _field(seat, "fault") for seat in _field(line, "seats")]
        yield Result(finish, held, bool(_field(line, "fresh")))


def _field(table: Json, name: str) -> Any:
    return table[name] if name in table else next((table[key] for key in table if key.lower() == name), None)


def _finish_in(line: Json) -> Finish:
    seats = _field(line, "seats")
    if not isinstance(seats, list) or not 0 < len(seats) <= MAX_SEATS:
        raise FieldError("seats", f"expected a list of 1 to {MAX_SEATS} seats.")
    finish = []
    for index, seat in enumerate(seats):
        if not isinstance(seat, dict):
            raise FieldError(f"seats[{index}]", f"expected an object, not {quoted(seat)}.")
        bot, rank = _field(seat, "bot"), _field(seat, "rank")
        if not isinstance(bot, str) or not bot.strip():
            raise FieldError(f"seats[{index}].bot", "expected a name.")
        # Data frames write whole numbers as 1.0.
        if isinstance(rank, float) and rank.is_integer():
            rank = int(rank)
        if type(rank) is not int or not 1 <= rank <= MAX_SEATS:
            raise FieldError(f"seats[{index}].rank", f"expected a whole number from 1 to {MAX_SEATS}.")
        finish.append((bot, rank))
    return tuple(finish)
