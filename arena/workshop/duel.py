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


@dataclass
class Duel:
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
        if self.players == 1:
            return [index % 2]
        return [int(seat != index % self.players) for seat in range(self.players)]

    def requests(self) -> Iterator[MatchRequest]:
        for index in range(self.max_matches):
            if self.verdict:
                return
            programs = tuple((self.new, self.old)[entrant] for entrant in self._seating(index))
            yield MatchRequest(self.ruleset, seed_in_series(self.seed, index), programs, self.limits)

    def add(self, record: MatchRecord) -> None:
        """Records must come in the order of `requests`, or short matches would weigh more than long ones."""
        if self.verdict:
            return
        seating = self._seating(self.totals.matches)
        self.totals.add(record, seating)
        if self.players > 1:
            self.test.points[points_of(seating.index(0), [seat.rank for seat in record.seats])] += 1
        elif seating == [0]:
            self._new_succeeded = bool(record.success_of(0))
        else:
            self.test.points[(1 + self._new_succeeded - bool(record.success_of(0))) / 2] += 1
        if self.totals.matches % max(2, self.players) == 0:
            self.verdict = self.test.verdict()
