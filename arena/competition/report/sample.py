"""Chooses which of a bot's matches are reviewed, and adds their mistakes up by kind."""

from bisect import insort
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.competition.report.source import Entry
from arena.formats.kept_replays import ReplayPlace, place_to_reopen
from arena.formats.replay import from_document
from arena.model.bot_report import KindOfMistake, SampleReview
from arena.model.match import MatchRecord
from arena.model.review import CostlyChoice, SeatReview
from arena.model.reviewer import review_seat
from arena.reports.match import seat_names


class KeptSeat(NamedTuple):
    """One seat of a match that a report holds on to, so that it can review it or point to it."""

    # `Entry.number`.
    number: int
    record: MatchRecord
    seat: int
    is_first_with_its_id: bool

    def place_in(self, source: Path) -> ReplayPlace:
        return place_to_reopen(self.record, source, self.record.match, self.is_first_with_its_id)


def keep(entry: Entry, seat: int) -> KeptSeat:
    return KeptSeat(entry.number, from_document(entry.document, entry.place), seat, entry.is_first_with_its_id)


class Sample:
    """The matches with the lowest ids.

    An id is a hash of the seed. So the sample is as good as random, and is the same on every run.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self.seats: list[KeptSeat] = []

    def offer(self, entry: Entry, own_seats: Sequence[int]) -> None:
        """Takes a checked match if it belongs. Of a bot's several seats, the id picks one."""
        if not (self._size and entry.has_replay):
            return
        match = entry.document["match"]
        if len(self.seats) < self._size or match < self.seats[-1].record.match:
            seat = own_seats[int(match, 16) % len(own_seats)]
            insort(self.seats, keep(entry, seat), key=lambda kept: kept.record.match)
            del self.seats[self._size :]


def review_kept(kept: KeptSeat) -> SeatReview:
    return review_seat(kept.record, kept.seat, seat_names([seat.bot for seat in kept.record.seats]))


class _Found(NamedTuple):
    """A mistake, and the match that it was made in."""

    costly: CostlyChoice
    kept: KeptSeat


def sum_up(seats: Sequence[KeptSeat], reviews: Sequence[SeatReview], source: Path) -> SampleReview:
    """Adds up the mistakes in the reviews of these seats, which were read from `source`."""
    by_kind: defaultdict[str, list[_Found]] = defaultdict(list)
    for kept, review in zip(seats, reviews, strict=True):
        for costly in review.costliest():
            by_kind[costly.mistake.kind].append(_Found(costly, kept))
    kinds = []
    for kind, found in by_kind.items():
        worst = max(found, key=lambda each: each.costly.mistake.cost)
        summed = KindOfMistake(
            kind=kind,
            times=len(found),
            matches=len({each.kept.number for each in found}),
            cost_a_match=sum(each.costly.mistake.cost for each in found) / len(reviews),
            worst=worst.costly,
            worst_match=worst.kept.record.match,
            command=worst.kept.place_in(source).command(worst.costly.choice.step, worst.kept.seat),
        )
        kinds.append(summed)
    kinds.sort(key=lambda each: -each.cost_a_match)
    choices = sum(choice.is_own for review in reviews for choice in review.choices)
    return SampleReview(len(reviews), choices, reviews[0].method, kinds)
