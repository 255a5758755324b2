"""This module measures how well a lead in Elo fits the points of some matches, however those points are spread.

Each match gives points from 0 to 1. Their spread depends on ties and the table size, so each candidate lead gets the
spread that fits the matches best. This is the empirical likelihood.
"""

import math
from collections.abc import Callable, Mapping

from scipy.optimize import brentq

# This says, for each number of points, how many matches gave it.
Points = Mapping[float, float]

# A record without a loss has no finite upper bound. This stands in for one.
ELO_LIMIT = 2000.0


def score_for(elo: float) -> float:
    """Returns the points that a bot with this lead can expect from a match."""
    return 1 / (1 + 10 ** (-elo / 400))


def zero_of(falling: Callable[[float], float], start: float, end: float) -> float:
    """Finds where a falling function crosses zero. If that is outside `start` to `end`, it returns the nearer end."""
    if falling(start) <= 0:
        return start
    if falling(end) >= 0:
        return end
    return float(brentq(falling, start, end, xtol=1e-9))


def misfit(points: Points, elo: float) -> float:
    """Returns the log-likelihood that is lost by insisting on this lead. It is found through the dual problem."""
    mean = score_for(elo)
    gaps = [(value - mean, count) for value, count in points.items()]

    def slope(tilt: float) -> float:
        return sum(count * gap / (1 + tilt * gap) for gap, count in gaps)

    # Within these limits, no result from 0 to 1 gets a negative probability.
    almost_one = 1 - 1e-9
    least_tilt = -almost_one / (1 - mean)
    most_tilt = almost_one / mean
    tilt = zero_of(slope, least_tilt, most_tilt)
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def z_score(points: Points, elo: float) -> float:
    """Says by how many standard errors the matches went better than this lead predicts."""
    surplus = sum((value - score_for(elo)) * count for value, count in points.items())
    size = math.sqrt(2 * max(0.0, misfit(points, elo)))
    return math.copysign(size, surplus)


def lead_at(points: Points, z: float) -> float:
    """Finds the lead that has this z-score."""
    return zero_of(lambda elo: z_score(points, elo) - z, -ELO_LIMIT, ELO_LIMIT)
