"""A sequential test of whether one bot is stronger than another.

Each match gives points from 0 to 1. How they are spread is unknown, and depends on ties and the table size.
So each hypothesis about their mean gets the spread that fits the matches best: the generalised SPRT.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["better", "not better"]

# A record without a loss has no finite upper bound. This stands in for one.
ELO_LIMIT = 2000.0
_HALF_CHI_SQUARE_95 = 1.920729


def score_for(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))


def _last_true(holds: Callable[[float], bool], start: float, end: float) -> float:
    """Where `holds` stops holding on the way from `start` to `end`."""
    for _ in range(40):
        middle = (start + end) / 2
        start, end = (middle, end) if holds(middle) else (start, middle)
    return start


@dataclass
class Sprt:
    # "Not better" is a lead of elo0 or less, and "better" one of elo1 or more.
    elo0: float
    elo1: float
    # The chance of "better" at a true lead of elo0, and of "not better" at elo1.
    alpha: float
    beta: float
    points: Counter[float] = field(default_factory=Counter)

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def evidence(self) -> float:
        """The log of the likelihood ratio, positive for "better"."""
        return self._misfit(self.elo0) - self._misfit(self.elo1)

    def verdict(self) -> Verdict | None:
        evidence, (low, high) = self.evidence(), self.bounds
        return "better" if evidence >= high else "not better" if evidence <= low else None

    def lead(self) -> tuple[float, float, float]:
        """In Elo: the estimate, and the ends of its 95% interval."""
        won = sum(points * count for points, count in self.points.items())
        lost = self.points.total() - won
        # A perfect record counts as if half a point had gone the other way.
        elo = 400 * math.log10((won or min(0.5, lost) or 1) / (lost or min(0.5, won) or 1))

        def plausible(candidate: float) -> bool:
            return self._misfit(candidate) <= _HALF_CHI_SQUARE_95

        return elo, _last_true(plausible, elo, -ELO_LIMIT), _last_true(plausible, elo, ELO_LIMIT)

    def _misfit(self, elo: float) -> float:
        """The log-likelihood that is lost by insisting on this lead (the empirical likelihood, by its dual)."""
        mean = score_for(elo)
        gaps = [(points - mean, count) for points, count in self.points.items()]
        tilt = _last_true(
            lambda tilt: sum(count * gap / (1 + tilt * gap) for gap, count in gaps) > 0,
            -(1 - 1e-9) / (1 - mean),
            (1 - 1e-9) / mean,
        )
        return sum(count * math.log1p(tilt * gap) for gap, count in gaps)
