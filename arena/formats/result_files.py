"""Reads results for `arena rate`: our own lines, another program's, or a table that a data frame has saved."""

import hashlib
import math
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from arena.base.errors import ArenaError
from arena.base.files import read_json_records
from arena.formats.results import VERSION, success_in
from engine.fields import FieldError, check_version, quoted
from engine.game import Json
from ladder.finish import Finish

MAX_LINE_CHARS = 1024 * 1024
MAX_SEATS = 64
_EXAMPLE = '{"seats":[{"bot":"a","rank":1},{"bot":"b","rank":2}]}'

T = TypeVar("T")


class Result(NamedTuple):
    """What one line says. A file may hold a million, so values that repeat are shared between them."""

    finish: Finish
    # Whether each seat succeeded. Empty in a game without outcomes.
    successes: tuple[bool, ...]
    # The line's outcome, if that is a success. Otherwise it is empty.
    success_word: str
    # Where each seat's bot lies, if the line says so. Empty if it says so of none.
    origins: tuple[str, ...]
    # The game and its mode, as far as they are stated.
    game: str
    # The same for two copies of one match. None if the line has no `match` to tell by.
    identity: int | None
    void: bool
    # It was played after its ladder's entries had closed.
    fresh: bool


def read_results(path: Path) -> Iterator[Result]:
    for place, line in read_json_records(path, MAX_LINE_CHARS):
        try:
            result = _result_in(_tidied(line))
        except FieldError as error:
            raise ArenaError(f"{place}: {error} A result line is like {_EXAMPLE}") from None
        yield result


def _tidied(table: Json) -> Json:
    """Puts the keys in lower case, and undoes what a data frame does to values.

    A data frame writes 1 as 1.0, and fills a missing value with null or NaN.
    """
    tidied: Json = {}
    for key, value in table.items():
        if type(value) is float and value.is_integer():
            value = int(value)
        is_missing = value is None or (type(value) is float and math.isnan(value))
        if not is_missing:
            tidied.setdefault(key.lower(), value)
    return tidied


def _result_in(line: Json) -> Result:
    """Reads one tidied line, or raises a `FieldError`."""
    if isinstance(line.get("seats"), dict):
        raise FieldError("seats", 'this table was saved by columns. Save it with to_json(orient="records").')
    check_version(line, VERSION)
    seats = _seats_in(line.get("seats"))
    finish = tuple([_shared((seat["bot"], seat["rank"])) for seat in seats])
    succeeded = success_in(line)
    successes = [] if succeeded is None else [succeeded and not seat.get("fault") for seat in seats]
    success_word = str(line.get("outcome", "")) if succeeded else ""
    origins = tuple([str(seat.get("origin", "")) for seat in seats])
    game = " ".join(str(line[key]) for key in ("game", "mode") if key in line)
    return Result(
        finish,
        _shared(tuple(successes)),
        _shared(success_word),
        _shared(origins) if any(origins) else (),
        _shared(game),
        _identity(line, finish, origins),
        bool(line.get("void")),
        bool(line.get("fresh")),
    )


def _seats_in(listed: Any) -> list[Json]:
    """Checks that each seat has a bot and a rank, and returns the seats tidied."""
    if not isinstance(listed, list) or not 0 < len(listed) <= MAX_SEATS:
        raise FieldError("seats", f"expected a list of 1 to {MAX_SEATS} seats.")
    seats = []
    for index, typed in enumerate(listed):
        if not isinstance(typed, dict):
            raise FieldError(f"seats[{index}]", f"expected an object, not {quoted(typed)}.")
        seat = _tidied(typed)
        bot = seat.get("bot")
        rank = seat.get("rank")
        if not isinstance(bot, str) or not bot.strip():
            raise FieldError(f"seats[{index}].bot", "expected a name.")
        if type(rank) is not int or not 1 <= rank <= MAX_SEATS:
            raise FieldError(f"seats[{index}].rank", f"expected a whole number from 1 to {MAX_SEATS}.")
        seats.append(seat)
    return seats


def _identity(line: Json, finish: Finish, origins: tuple[str, ...]) -> int | None:
    """A hash that tells one match from another. The id will not do, since other bots on the same deal share it."""
    if "match" not in line:
        return None
    facts = ascii([line["match"], line.get("game"), line.get("decisions"), finish, origins])
    return int.from_bytes(hashlib.blake2b(facts.encode(), digest_size=11).digest())


@lru_cache(maxsize=1 << 17, typed=True)
def _shared(value: T) -> T:
    """One copy of a value that a million results repeat."""
    return value
