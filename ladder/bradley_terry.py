"""The Bradley-Terry model: bot i finishes above bot j with odds of exp(strength[i] - strength[j])."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

ELO_PER_UNIT = 400 / math.log(10)
# Before any match, a strength is believed to lie about this far from the average. That is enough to keep a
# perfect record finite, and weighs a fifth of one even game.
PRIOR_SPREAD = 800 / ELO_PER_UNIT
PRIOR_WEIGHT = PRIOR_SPREAD**-2


def chance(lead: Floats) -> Floats:
    """Of finishing above, for a lead in strength."""
    return 0.5 + 0.5 * np.tanh(lead / 2)


def information(wins: Floats, strengths: Floats) -> Floats:
    """The curvature of the log posterior. Its inverse would be the covariance, were all pairs independent."""
    above = chance(strengths[:, None] - strengths)
    weights = (wins + wins.T) * above * (1 - above)
    return np.asarray(np.diag(weights.sum(axis=1) + PRIOR_WEIGHT) - weights)


def fit(wins: Floats, start: Floats | None = None) -> Floats:
    """The likeliest strengths. `wins[i, j]` is how often i finished above j, with a tie as half."""
    strengths = np.zeros(len(wins)) if start is None else start
    games = wins + wins.T
    for _ in range(200):
        expected = games * chance(strengths[:, None] - strengths)
        slope = (wins - expected).sum(axis=1) - PRIOR_WEIGHT * strengths
        step: Floats = np.linalg.solve(information(wins, strengths), slope)
        if np.abs(step).max(initial=0) < 1e-7:
            break
        # Newton's step can overshoot on a lopsided record.
        height = _log_posterior(wins, strengths)
        while np.abs(step).max() > 0.1 and _log_posterior(wins, strengths + step) < height:
            step /= 2
        strengths = strengths + step
    return strengths


def _log_posterior(wins: Floats, strengths: Floats) -> float:
    surprise = wins * np.logaddexp(0, strengths - strengths[:, None])
    return float(-surprise.sum() - PRIOR_WEIGHT * (strengths**2).sum() / 2)


def linked_groups(wins: Floats) -> Ints:
    """For each bot, the lowest index that a chain of matches links it to."""
    met = (wins + wins.T) > 0
    groups = np.full(len(wins), -1, np.intp)
    for first in range(len(wins)):
        frontier = np.flatnonzero(groups[first : first + 1] < 0) + first
        while len(frontier):
            groups[frontier] = first
            frontier = np.flatnonzero(met[frontier].any(axis=0) & (groups < 0))
    return groups
