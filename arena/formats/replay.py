"""The replay format: one JSON object for each match. `docs/formats.md` describes it."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from arena.base.errors import ArenaError
from arena.base.files import read_json_objects
from arena.formats.stored import Stored, StoredLimits, StoredMove, StoredSeat, first_mistake
from arena.model.match import MatchRecord
from arena.model.ruleset import Ruleset
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-replay"
VERSION = 3
MAX_CHARS = 16 * 1024 * 1024
_CURE = "The replay is damaged: get a fresh copy, or play its seed again."


class _StoredReplay(Stored):
    """A whole replay, as `to_line` writes it."""

    match: str
    game: str
    mode: str
    seed: str
    rules_sha256: str
    rules: Json
    limits: StoredLimits
    seats: list[StoredSeat]
    moves: list[StoredMove]
    decisions: int
    outcome: str | None = None
    seated_at: tuple[int, ...] | None = None

    def value(self) -> MatchRecord:
        """Raises a `FieldError` if the parts do not fit together."""
        ruleset = Ruleset.of(self.game, self.mode, self.rules)
        if ruleset.digest != self.rules_sha256:
            raise FieldError("rules", "these are not the cards that the match was played with.")
        if len(self.seats) not in ruleset.load().table_sizes:
            raise FieldError("seats", f"the game cannot seat {len(self.seats)}.")
        if self.seated_at is not None and len(self.seated_at) != len(self.seats):
            raise FieldError("seated_at", "expected a number for each seat.")
        return MatchRecord(
            match=self.match,
            ruleset=ruleset,
            seed=self.seed,
            limits=self.limits.value_for(len(self.seats)),
            seats=[seat.value() for seat in self.seats],
            moves=[move.value() for move in self.moves],
            decisions=self.decisions,
            outcome=self.outcome,
            seated_at=self.seated_at,
        )


class PlacedReplay(NamedTuple):
    """A match that was read from a file, and where it stood, for an error message."""

    place: str
    record: MatchRecord


def version_for(record: MatchRecord) -> int:
    """The lowest version whose readers get the match right. Version 1 knows no editions, and 2 no time odds."""
    if record.limits.odds:
        return 3
    return 1 if record.ruleset.replays_on_first_edition else 2


def to_document(record: MatchRecord) -> Json:
    """The replay without its rules, which a ladder stores once for all of its matches."""
    document: Json = {
        "format": FORMAT,
        "version": version_for(record),
        "match": record.match,
        "game": record.ruleset.game,
        "mode": record.ruleset.mode,
        "seed": record.seed,
        "limits": StoredLimits.document(record.limits),
        "seats": [StoredSeat.document(seat) for seat in record.seats],
        "outcome": record.outcome,
        "decisions": record.decisions,
    }
    if record.seated_at:
        document["seated_at"] = list(record.seated_at)
    document["moves"] = list(map(StoredMove.document, record.moves))
    document["rules_sha256"] = record.ruleset.digest
    return document


def to_line(record: MatchRecord) -> str:
    """The whole replay, as one line of a file."""
    return json.dumps({**to_document(record), "rules": record.ruleset.load().rules}, separators=(",", ":"))


def from_document(document: Json, place: str) -> MatchRecord:
    """Reads a whole replay, and checks its form. `verify.py` checks that its moves give its result."""
    if document.get("format") != FORMAT:
        raise ArenaError(f"{place}: this is not a replay. Make one with: arena match --replay FILE BOT BOT")
    try:
        check_version(document, VERSION)
    except FieldError as error:
        raise ArenaError(f"{place}: {error}") from None
    try:
        return _StoredReplay.model_validate(document).value()
    except ValidationError as error:
        raise ArenaError(f"{place}: {first_mistake(error)}. {_CURE}") from None
    except FieldError as error:
        raise ArenaError(f"{place}: {error} {_CURE}") from None


def read_replays(path: Path, match: str | None = None) -> Iterator[PlacedReplay]:
    """Yields each match in a file, or each with that id or seed. An empty file is an error."""
    empty = True
    for place, document in read_json_objects(path, MAX_CHARS):
        empty = False
        # Reading a replay takes far longer than parsing its line, which tells in a file of thousands.
        if match is None or not _is_another_match(document, match):
            yield PlacedReplay(place, from_document(document, place))
    if empty:
        raise ArenaError(f"{path} is empty. Make a replay with: arena match --replay FILE BOT BOT")


def _is_another_match(document: Json, match: str) -> bool:
    is_wanted = match.strip().lower() == document.get("match") or match == document.get("seed")
    return document.get("format") == FORMAT and not is_wanted
