"""The tables of `arena report --rows`: a row for each seat of each match, or for each move."""

import pickle
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from arena.base.errors import WrongCall
from arena.competition.report.collecting import MATCHES_A_BATCH, collect, reading
from arena.competition.report.compiling import review_samples
from arena.competition.report.facts import MatchFacts, check, facts_of
from arena.competition.report.source import Entry, Source
from arena.formats.kept_replays import can_be_read_again
from arena.formats.row_files import Columns, Row, RowFile
from arena.model.playback import Playback
from arena.model.review import Choice, SeatReview
from arena.system.process_map import process_map

_SEAT_KEY: Columns = {"number": int, "match": str, "game": str, "mode": str, "players": int, "seat": int, "bot": str}
_SEAT_COLUMNS: Columns = {
    **_SEAT_KEY,
    "rank": int,
    "score": float,
    "win": float,
    "deal": str,
    "ending": str,
    "outcome": str,
    "rounds": int,
    "forfeit": str,
    "strikes": int,
    "decisions": int,
    "total_ms": float,
    "worst_ms": float,
    "seed": str,
    "rules_sha256": str,
}
_MOVE_COLUMNS: Columns = {
    **_SEAT_KEY,
    "step": int,
    "decision": str,
    "legal_actions": int,
    "action": str,
    "by": str,
    "ms": float,
    "note": str,
}
_REVIEW_COLUMNS: Columns = {"chance": float, "cost": float, "better": str, "kind": str}


def write_seat_rows(source: Source, file: RowFile, jobs: int) -> None:
    """The games' own scores are columns too, and are known only at the end. So the rows wait in a temporary file."""
    score_columns: dict[str, type] = {}
    matches = 0
    with tempfile.TemporaryFile() as waiting, reading(source) as entries:
        for _, match in process_map(facts_of, entries, jobs, MATCHES_A_BATCH):
            rows = [row for row in _seat_rows(match) if source.is_wanted(str(row["bot"]))]
            score_columns.update((name, int) for row in rows for name in row if name not in _SEAT_COLUMNS)
            pickle.dump(rows, waiting)
            matches += 1
        waiting.seek(0)
        file.write({**_SEAT_COLUMNS, **score_columns}, (row for _ in range(matches) for row in pickle.load(waiting)))


def _seat_rows(match: MatchFacts) -> Iterator[Row]:
    for number, seat in enumerate(match.seats):
        yield {
            "number": match.number,
            "match": match.match,
            "game": match.game,
            "mode": match.mode,
            "players": len(match.seats),
            "seat": number,
            "bot": seat.bot,
            "rank": seat.rank,
            "score": seat.points,
            "win": seat.win,
            "deal": seat.dealt or None,
            "ending": match.ending,
            "outcome": match.outcome,
            "rounds": match.rounds,
            "forfeit": seat.forfeit or None,
            "strikes": seat.strikes,
            "decisions": seat.decisions,
            "total_ms": seat.total_ms,
            "worst_ms": seat.worst_ms,
            "seed": match.seed,
            "rules_sha256": match.rules_sha256,
            **{f"final_{name}": value for name, value in seat.score.items()},
        }


class _MovesToList(NamedTuple):
    """A match with a replay, the seats whose moves get rows, and the reviews that there are of those."""

    entry: Entry
    seats: list[int]
    reviews: list[SeatReview]


def write_move_rows(source: Source, file: RowFile, sample_size: int, jobs: int) -> int:
    """With a sample, its moves also get what their review says. Returns how many matches had no replay, and no rows."""
    reviews = _reviews_by_match(source, sample_size, jobs) if sample_size else {}
    without_replay = 0

    def matches(entries: Iterator[Entry]) -> Iterator[_MovesToList]:
        nonlocal without_replay
        for entry in entries:
            if entry.has_replay:
                seats = [seat for seat, bot in enumerate(entry.bots) if source.is_wanted(bot)]
                yield _MovesToList(entry, seats, reviews.get(entry.number, []))
            else:
                without_replay += 1

    columns = {**_MOVE_COLUMNS, **_REVIEW_COLUMNS} if sample_size else _MOVE_COLUMNS
    with reading(source) as entries:
        listed = process_map(_move_rows, matches(entries), jobs, MATCHES_A_BATCH)
        file.write(columns, (row for _, rows in listed for row in rows))
    return without_replay


def _reviews_by_match(source: Source, sample_size: int, jobs: int) -> dict[int, list[SeatReview]]:
    """Reviews the same sample as the report does, in a pass of its own. The keys are `Entry.number`."""
    _require_second_reading(source.path)
    samples = collect(source, sample_size, jobs).samples()
    by_match = defaultdict(list)
    for subject, reviews in review_samples(samples, jobs).items():
        for kept, review in zip(samples[subject], reviews, strict=True):
            by_match[kept.number].append(review)
    return by_match


def _require_second_reading(path: Path) -> None:
    if (str(path) == "-" or path.exists()) and not can_be_read_again(path):
        raise WrongCall("With --rows and --sample, the matches are read twice. Save them to a file, and name that.")


def _move_rows(wanted: _MovesToList) -> list[Row]:
    record = check(wanted.entry).record
    reviewed = {(review.seat, choice.step): choice for review in wanted.reviews for choice in review.choices}
    rows: list[Row] = []
    for step_number, step in enumerate(Playback.of(record).steps(record.moves)):
        for move in step.moves:
            if move.seat not in wanted.seats:
                continue
            row: Row = {
                "number": wanted.entry.number,
                "match": record.match,
                "game": record.ruleset.game,
                "mode": record.ruleset.mode,
                "players": len(record.seats),
                "seat": move.seat,
                "bot": record.seats[move.seat].bot,
                "step": step_number,
                "decision": step.decisions[move.seat].kind,
                "legal_actions": len(step.decisions[move.seat].legal),
                "action": move.action,
                "by": move.by,
                "ms": move.ms,
                "note": move.note,
            }
            choice = reviewed.get((move.seat, step_number))
            rows.append(row | _review_cells(choice) if choice else row)
    return rows


def _review_cells(choice: Choice) -> Row:
    mistake = choice.mistake
    if mistake:
        return {"chance": choice.chance, "cost": round(mistake.cost, 4), "better": mistake.better, "kind": mistake.kind}
    return {"chance": choice.chance, "cost": 0.0 if choice.is_own else None}
