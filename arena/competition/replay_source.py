"""Finds verified replays in a file or on a ladder."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from arena.base.errors import WrongCall
from arena.base.plain_text import plain
from arena.competition.ladders.folder import Ladder
from arena.formats.replay import read_replays
from arena.formats.verify import verify
from arena.model.match import MatchRecord, match_id


def all_replays(path: Path) -> Iterator[MatchRecord]:
    if not path.is_dir():
        for place, record in read_replays(path):
            verify(record, place)
            yield record
        return
    with Ladder(path) as ladder:
        for line in ladder.store.results():
            if ladder.store.replay(match := json.loads(line)["match"]):
                yield _from_ladder(ladder, match)


def one_replay(path: Path, match: str | None) -> MatchRecord:
    """`match` is an id or a seed."""
    if path.is_dir():
        with Ladder(path) as ladder:
            if match is None:
                if not (count := ladder.store.match_count()):
                    raise WrongCall(f"{path} has no matches yet. Play some with: arena ladder run DIR")
                match = json.loads(next(ladder.store.results(after=count - 1)))["match"]
            return _from_ladder(ladder, match_id(match) if ladder.store.replay(match_id(match)) else match)
    replays = read_replays(path)
    for place, record in replays:
        if match is None or match.strip().lower() == record.match or match == record.seed:
            verify(record, place)
            if match is None and next(replays, None):
                print(
                    f"{plain(str(path))} holds several matches. This is the first; see --match.",
                    file=sys.stderr,
                )
            return record
    raise WrongCall(f"{path} has no match with the id or seed {match}. Take one from a result line.")


def choose_seat(record: MatchRecord, wanted: str | None) -> int:
    """By its number, by its bot's name, or as the only one at fault."""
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


def _from_ladder(ladder: Ladder, match: str) -> MatchRecord:
    record = ladder.replay(match)
    verify(record, f"{ladder.path}, match {match}")
    return record
