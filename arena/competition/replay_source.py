"""Finds verified replays in a file or on a ladder."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.base.errors import WrongCall
from arena.base.plain_text import counted, plain
from arena.base.terminal import warn
from arena.competition.ladders.folder import Ladder
from arena.formats.fault_audit import taken_on_trust
from arena.formats.replay import read_replays
from arena.formats.verify import verify
from arena.model.match import MatchRecord, match_id
from arena.model.playback import Playback


class Verification(NamedTuple):
    """What `arena replay --verify` has checked."""

    # Such as "3 matches".
    subject: str
    on_trust: list[str]


def verify_replays(path: Path, match: str | None) -> Verification:
    """Verifies that match, or else every one. Raises at the first that is not true."""
    if match is not None:
        record = one_replay(path, match)
        return Verification(f"match {record.match}", list(taken_on_trust(record)))
    count = 0
    on_trust: list[str] = []
    for record in all_replays(path):
        count += 1
        on_trust += taken_on_trust(record)
    return Verification(counted(count, "match"), on_trust)


def all_replays(path: Path) -> Iterator[MatchRecord]:
    """Yields every match of a file, or every one whose replay a ladder still has."""
    if not path.is_dir():
        for place, record in read_replays(path):
            verify(record, place)
            yield record
        return
    with Ladder(path) as ladder:
        for line in ladder.store.results():
            match = json.loads(line)["match"]
            if ladder.store.replay(match):
                yield _from_ladder(ladder, match)


def one_replay(path: Path, match: str | None) -> MatchRecord:
    """The match with that id or seed. Without one, it is a file's first match or a ladder's last."""
    if path.is_dir():
        with Ladder(path) as ladder:
            wanted = _last_match(ladder) if match is None else match
            is_seed = ladder.store.replay(match_id(wanted))
            return _from_ladder(ladder, match_id(wanted) if is_seed else wanted)
    replays = read_replays(path, match)
    for place, record in replays:
        verify(record, place)
        if match is None and next(replays, None):
            warn(f"{plain(str(path))} holds several matches. This is the first; see --match.")
        return record
    raise WrongCall(f"{path} has no match with the id or seed {match}. Take one from a result line.")


def _last_match(ladder: Ladder) -> str:
    count = ladder.store.match_count()
    if not count:
        raise WrongCall(f"{ladder.path} has no matches yet. Play some with: arena ladder run DIR")
    line = next(ladder.store.results(after=count - 1))
    return str(json.loads(line)["match"])


def choose_seat(record: MatchRecord, wanted: str | None) -> int:
    """Finds a seat by its number or its bot's name. Without either, it is the only seat that was at fault."""
    seats = list(enumerate(record.seats))
    if wanted is None:
        found = [number for number, seat in seats if seat.fault or seat.strikes]
    else:
        found = [number for number, _ in seats if str(number) == wanted]
        found = found or [number for number, seat in seats if seat.bot == wanted]
    if len(found) != 1:
        listed = ", ".join(f"{number} ({seat.bot})" for number, seat in seats)
        raise WrongCall(f"Say which seat, by its number. Match {record.match} has seats {listed}.")
    return found[0]


def check_step(record: MatchRecord, step: int) -> None:
    """Raises unless the match has that step."""
    last = sum(1 for _ in Playback.of(record).steps(record.moves))
    if step > last:
        raise WrongCall(f"Match {record.match} has no step {step}. Give a --step from 0 to {last}.")


def _from_ladder(ladder: Ladder, match: str) -> MatchRecord:
    record = ladder.replay(match)
    verify(record, f"{ladder.path}, match {match}")
    return record
