"""A duel: one NEW bot at a table of OLD ones, taking each seat in turn, until the test has its answer.

At a table of one, they play in turn, and NEW scores by succeeding where OLD does not.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.model.match import Limits, MatchRecord, MatchRequest, seed_in_series
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.model.series import SeriesTotals, points_of
from ladder.sprt import Sprt, Verdict

# The two entrants, as `SeriesTotals` numbers them.
_NEW = 0
_OLD = 1


@dataclass
class Duel:
    """Play its `requests`, and `add` each record. The requests end once there is a `verdict`."""

    new: Program
    old: Program
    ruleset: Ruleset
    limits: Limits
    players: int
    seed: str
    max_matches: int
    test: Sprt
    verdict: Verdict | None = None
    totals: SeriesTotals = field(init=False)
    _new_succeeded: bool = False

    def __post_init__(self) -> None:
        self.totals = SeriesTotals([f"NEW ({self.new.name})", f"OLD ({self.old.name})"], self.players)
        # A turn of the seats gives a result for each match. At a table of one, a pair of matches gives one.
        self.test.results_per_look = self.players

    def _seating(self, index: int) -> list[int]:
        """Which of the two sits in each seat of that match."""
        if self.players == 1:
            return [_OLD if index % 2 else _NEW]
        return [_NEW if seat == index % self.players else _OLD for seat in range(self.players)]

    def requests(self) -> Iterator[MatchRequest]:
        for index in range(self.max_matches):
            if self.verdict:
                return
            seating = self._seating(index)
            programs = tuple(self.new if entrant == _NEW else self.old for entrant in seating)
            yield MatchRequest(self.ruleset, seed_in_series(self.seed, index), programs, self.limits.seated(seating))

    def add(self, record: MatchRecord) -> None:
        """Counts a match. They must come in the order of `requests`, or short ones would weigh more than long."""
        if self.verdict:
            return
        seating = self._seating(self.totals.matches)
        self.totals.add(record, seating)
        if self.players > 1:
            ranks = [seat.rank for seat in record.seats]
            self.test.points[points_of(seating.index(_NEW), ranks)] += 1
        elif seating == [_NEW]:
            self._new_succeeded = bool(record.success_of(0))
        else:
            # A pair of matches counts as a win, a tie or a loss.
            lead = int(self._new_succeeded) - int(bool(record.success_of(0)))
            self.test.points[(1 + lead) / 2] += 1
        # The test is asked only after a whole turn of the seats, or a good seat would sway it.
        if self.totals.matches % max(2, self.players) == 0:
            self.verdict = self.test.verdict()
