"""The replay format: one JSON object a match. `docs/formats.md` describes it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from arena.base.durations import parse_duration
from arena.base.errors import ArenaError
from arena.base.files import read_json_objects
from arena.model.match import Limits, MatchRecord, Move, Mover, SeatRecord
from arena.model.ruleset import Ruleset
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-replay"
VERSION = 2
MAX_CHARS = 16 * 1024 * 1024
_CURE = "The replay is damaged: get a fresh copy, or play its seed again."


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


def _in_range(limits: Limits) -> Limits:
    for name in ("move_time", "bank", "start_time"):
        parse_duration(getattr(limits, name), name, may_be_zero=name == "bank")
    return limits


StoredLimits = Annotated[Limits, AfterValidator(_in_range)]


class StoredMove(_Stored):
    seat: int
    action: str
    by: Mover = "bot"
    ms: Annotated[float, Field(ge=0)] | None = None
    note: str | None = None

    def as_move(self) -> Move:
        return Move(self.seat, self.action, self.by, self.ms, self.note)


class _StoredReplay(_Stored):
    match: str
    game: str
    mode: str
    seed: str
    rules_sha256: str
    rules: Json
    limits: StoredLimits
    seats: list[SeatRecord]
    moves: list[StoredMove]
    decisions: int
    outcome: str | None = None
    seated_at: tuple[int, ...] | None = None


def version_for(ruleset: Ruleset) -> int:
    """Readers of version 1 ignore the edition. Version 2 has the same fields, and keeps them from misplaying it."""
    return 1 if ruleset.replays_on_first_edition else 2


def to_document(record: MatchRecord) -> Json:
    """The replay without its rules, which a ladder stores once for all of its matches."""
    return {
        "format": FORMAT,
        "version": version_for(record.ruleset),
        "match": record.match,
        "game": record.ruleset.game,
        "mode": record.ruleset.mode,
        "seed": record.seed,
        "limits": asdict(record.limits),
        "seats": [asdict(seat) for seat in record.seats],
        "outcome": record.outcome,
        "decisions": record.decisions,
        **({"seated_at": list(record.seated_at)} if record.seated_at else {}),
        "moves": [move_document(move) for move in record.moves],
        "rules_sha256": record.ruleset.digest,
    }


def move_document(move: Move) -> Json:
    document: Json = {"seat": move.seat, "action": move.action}
    if move.by != "bot":
        document["by"] = move.by
    if move.ms is not None:
        document["ms"] = move.ms
    if move.note:
        document["note"] = move.note
    return document


def to_line(record: MatchRecord) -> str:
    return json.dumps({**to_document(record), "rules": record.ruleset.load().rules}, separators=(",", ":"))


def first_mistake(error: ValidationError) -> str:
    """Its place in the document and what is wrong there, with no full stop."""
    first = error.errors()[0]
    problem = first["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{'.'.join(map(str, first['loc']))}: {problem}"


def from_document(document: Json, place: str) -> MatchRecord:
    if document.get("format") != FORMAT:
        raise ArenaError(f"{place}: this is not a replay. Make one with: arena match --replay FILE BOT BOT")
    try:
        check_version(document, VERSION)
    except FieldError as error:
        raise ArenaError(f"{place}: {error}") from None
    try:
        stored = _StoredReplay.model_validate(document)
        ruleset = Ruleset.of(stored.game, stored.mode, stored.rules)
        if ruleset.digest != stored.rules_sha256:
            raise FieldError("rules", "these are not the cards that the match was played with.")
        if len(stored.seats) not in ruleset.load().table_sizes:
            raise FieldError("seats", f"the game cannot seat {len(stored.seats)}.")
        if stored.seated_at is not None and len(stored.seated_at) != len(stored.seats):
            raise FieldError("seated_at", "expected a number for each seat.")
    except ValidationError as error:
        raise ArenaError(f"{place}: {first_mistake(error)}. {_CURE}") from None
    except FieldError as error:
        raise ArenaError(f"{place}: {error} {_CURE}") from None
    moves = [move.as_move() for move in stored.moves]
    return MatchRecord(
        stored.match,
        ruleset,
        stored.seed,
        stored.limits,
        stored.seats,
        moves,
        stored.decisions,
        stored.outcome,
        stored.seated_at,
    )


def read_replays(path: Path) -> Iterator[tuple[str, MatchRecord]]:
    """Each match in a file, with its place."""
    empty = True
    for place, document in read_json_objects(path, MAX_CHARS):
        empty = False
        yield place, from_document(document, place)
    if empty:
        raise ArenaError(f"{path} is empty. Make a replay with: arena match --replay FILE BOT BOT")
