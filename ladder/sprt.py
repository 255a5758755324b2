"""This module tests, while the matches come in, whether one bot is stronger than another.

The method is the generalised sequential probability ratio test (SPRT), on the empirical likelihood.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ladder.likelihood import ELO_LIMIT, Points, lead_at, misfit, score_for, z_score
from ladder.stagewise import Walk

__all__ = ["ELO_LIMIT", "Lead", "Sprt", "Verdict", "score_for"]

Verdict = Literal["better", "not better"]

# A short or lopsided record may lack a rare result by chance. So the low end of the interval is found with
# this much of a loss added, and the high end with this much of a win. With only half a match,
# coverage falls just under 94% at a few leads.
_UNSEEN_MATCHES = 0.7


class Lead(NamedTuple):
    """This is the estimate of a lead in Elo, with the ends of its 95% interval."""

    elo: float
    low: float
    high: float


class Bounds(NamedTuple):
    """The test stops when its evidence reaches one of these."""

    not_better: float
    better: float


@dataclass
class Sprt:
    """This is one test under way. Its user adds results to `points`, and reads the `verdict` until there is one."""

    # "Not better" is a lead of elo0 or less, and "better" one of elo1 or more.
    elo0: float
    elo1: float
    # The chance of "better" at a true lead of elo0, and of "not better" at elo1.
    alpha: float
    beta: float
    points: Counter[float] = field(default_factory=Counter)
    # How many results are added to `points` between two readings of the verdict.
    results_per_look: int = 2

    @property
    def bounds(self) -> Bounds:
        not_better = math.log(self.beta / (1 - self.alpha))
        better = math.log((1 - self.beta) / self.alpha)
        return Bounds(not_better, better)

    def evidence(self) -> float:
        """Returns the log of the likelihood ratio, which is positive for "better"."""
        return misfit(self.points, self.elo0) - misfit(self.points, self.elo1)

    def verdict(self) -> Verdict | None:
        """Returns None while more matches are needed."""
        evidence = self.evidence()
        if evidence >= self.bounds.better:
            return "better"
        if evidence <= self.bounds.not_better:
            return "not better"
        return None

    def estimate(self) -> float:
        """Returns the lead in Elo that the score stands for."""
        won = sum(points * count for points, count in self.points.items())
        lost = self.points.total() - won
        if not won and not lost:
            return 0.0
        # A perfect record counts as if half a point had gone the other way.
        if not won:
            won = min(0.5, lost)
        if not lost:
            lost = min(0.5, won)
        return 400 * math.log10(won / lost)

    def lead(self) -> Lead:
        """Estimates the lead. The interval allows for the test having stopped at its first verdict, or having none."""
        elo = self.estimate()
        if not self.points.total():
            return Lead(elo, -ELO_LIMIT, ELO_LIMIT)
        reach = self._walk().reach()
        low = lead_at(self._with_unseen(0.0), reach.low_end)
        high = lead_at(self._with_unseen(1.0), reach.high_end)
        # With very unequal error rates, a late verdict can move the whole interval past the estimate.
        return Lead(elo, min(low, elo), max(high, elo))

    def _walk(self) -> Walk:
        # The evidence has a standard deviation of 1 for each standard error that lies between the two claims.
        deviation = z_score(self.points, self.elo0) - z_score(self.points, self.elo1)
        looks = math.ceil(self.points.total() / self.results_per_look)
        # Claims that differ only by a rounding error would leave the walk no duration.
        duration = max(deviation**2, 1e-12)
        return Walk(self.bounds.not_better, self.bounds.better, end=self.evidence(), duration=duration, looks=looks)

    def _with_unseen(self, value: float) -> Points:
        """Returns the points with a part of one more match, which gave this value."""
        return {**self.points, value: self.points[value] + _UNSEEN_MATCHES}
