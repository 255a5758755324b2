"""A series of matches among the same bots: its requests, and the totals for its report."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from arena.model.match import Fault, MatchRecord, seed_in_series
from engine.outcomes import Outcomes

WORST_LOSSES = 3
# Times are counted in steps of 2%, so that a long series takes no more memory than a short one.
_STEPS_PER_E = 50


def seeds(series_seed: str, matches: int) -> Iterator[str]:
    """The seed of each match. A single match uses the seed itself, so that any result's seed plays that match again."""
    if matches == 1:
        return iter([series_seed])
    return (seed_in_series(series_seed, index) for index in range(matches))


def seatings(entrants: int, rotate: bool) -> Iterator[list[int]]:
    """Which entrant sits in each seat, match after match."""
    for index in count():
        shift = index if rotate else 0
        yield [(seat + shift) % entrants for seat in range(entrants)]


@dataclass
class Times:
    """The times of many decisions, in milliseconds. It keeps their median and the worst."""

    _steps: Counter[int] = field(default_factory=Counter)
    worst: float = 0.0

    def add(self, milliseconds: Sequence[float]) -> None:
        self._steps.update(round(_STEPS_PER_E * math.log(ms or 0.005)) for ms in milliseconds)
        self.worst = max([self.worst, *milliseconds])

    def median(self) -> float | None:
        left = self._steps.total() / 2
        for step in sorted(self._steps):
            left -= self._steps[step]
            if left <= 0:
                return min(self.worst, math.exp(step / _STEPS_PER_E))
        return None


@dataclass(frozen=True, order=True)
class Loss:
    """A lost match. Losses sort by how bad they are."""

    # Greater is worse: the place, then how far each score fell short of the winner's.
    badness: tuple[int, ...]
    seed: str
    seating: tuple[int, ...]
    # A bot that thinks by the clock plays the same deal differently each time, so only this shows the loss.
    record: MatchRecord = field(compare=False)


class FaultExample(NamedTuple):
    """A fault, and the match in which it happened."""

    fault: Fault
    record: MatchRecord


@dataclass
class Totals:
    """The results of one entrant, or of one seat, over a series."""

    places: Counter[int] = field(default_factory=Counter)
    points: float = 0.0
    forfeits: Counter[str] = field(default_factory=Counter)
    strikes: Counter[str] = field(default_factory=Counter)
    # The first of each kind.
    examples: dict[str, FaultExample] = field(default_factory=dict)
    times: Times = field(default_factory=Times)
    worst_losses: list[Loss] = field(default_factory=list)

    @property
    def score(self) -> float:
        """The share of rivals that it finished above, with a tie as half."""
        return self.points / max(1, self.places.total())


def points_of(seat: int, ranks: Sequence[int], succeeded: bool = False) -> float:
    """The share of rivals finished above, with a tie as half. A seat that plays alone scores if it `succeeded`."""
    rivals = [rank for other, rank in enumerate(ranks) if other != seat]
    if not rivals:
        return float(succeeded)
    return sum((rank > ranks[seat]) + (rank == ranks[seat]) / 2 for rank in rivals) / len(rivals)


class SeriesTotals:
    """The totals of a series, for each entrant and for each seat."""

    def __init__(self, names: Sequence[str], seats: int) -> None:
        self.names = names
        self.matches = 0
        # The game's outcomes, once a match has had one, and how many matches were a success.
        self.outcomes: Outcomes | None = None
        self.successes = 0
        self.by_entrant = [Totals() for _ in names]
        self.by_seat = [Totals() for _ in range(seats)]

    def add(self, record: MatchRecord, seating: Sequence[int]) -> None:
        """Counts a match. `seating` says which entrant sat in each seat."""
        self.matches += 1
        if record.outcome:
            self.outcomes = record.ruleset.load().outcomes
            self.successes += bool(record.succeeded)
        ranks = [seat.rank for seat in record.seats]
        for number, entrant in enumerate(seating):
            own = self.by_entrant[entrant]
            points = points_of(number, ranks, bool(record.success_of(number)))
            for totals in (own, self.by_seat[number]):
                totals.places[ranks[number]] += 1
                totals.points += points
            own.times.add(record.times_of(number))
            _count_faults(own, record, number)
            if _has_lost(record, number):
                losses = [*own.worst_losses, _loss_of(record, number, seating)]
                own.worst_losses = sorted(losses, reverse=True)[:WORST_LOSSES]


def _count_faults(totals: Totals, record: MatchRecord, number: int) -> None:
    seat = record.seats[number]
    totals.strikes.update(strike.kind for strike in seat.strikes)
    if seat.fault:
        totals.forfeits[seat.fault.kind] += 1
    for fault in filter(None, [seat.fault, *seat.strikes]):
        totals.examples.setdefault(fault.kind, FaultExample(fault, record))


def _has_lost(record: MatchRecord, number: int) -> bool:
    """Whether the seat was beaten in play. A forfeit is shown among the faults instead."""
    seat = record.seats[number]
    failed_alone = len(record.seats) == 1 and not record.success_of(number)
    return not seat.fault and (seat.rank > 1 or failed_alone)


def _loss_of(record: MatchRecord, number: int, seating: Sequence[int]) -> Loss:
    seat = record.seats[number]
    winner = next(each for each in record.seats if each.rank == 1)
    shortfalls = [winner.score[key] - value for key, value in seat.score.items()]
    return Loss((seat.rank, *shortfalls), record.seed, tuple(seating), record)
