"""The Bradley-Terry model: bot i finishes above bot j with odds of exp(strength[i] - strength[j])."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.standing import PRIOR_ELO

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

ELO_PER_UNIT = 400 / math.log(10)
# The prior is enough to keep a perfect record finite, and weighs a fifth of one even game.
PRIOR_SPREAD = PRIOR_ELO / ELO_PER_UNIT
PRIOR_WEIGHT = PRIOR_SPREAD**-2
# Up to this many bots, whole matrices are quicker than loading scipy. Beyond, their cost grows with the cube.
DENSE_BOTS = 300


class Pairs(NamedTuple):
    """Each two bots that have met, in order: their games, and how many the first won, with a tie as half."""

    bots: int
    first: Ints
    second: Ints
    games: Floats
    wins: Floats

    def per_bot(self, for_first: Floats, for_second: Floats) -> Floats:
        return np.asarray(
            np.bincount(self.first, for_first, self.bots) + np.bincount(self.second, for_second, self.bots)
        )


def chance(lead: Floats) -> Floats:
    """Of finishing above, for a lead in strength."""
    return 0.5 + 0.5 * np.tanh(lead / 2)


class Information:
    """The curvature of the log posterior. Its inverse would be the covariance, were all pairs independent."""

    def __init__(self, pairs: Pairs, above: Floats) -> None:
        """`above` is the chance of each pair's first bot."""
        self._pairs, self.weights = pairs, pairs.games * above * (1 - above)
        self.diagonal = pairs.per_bot(self.weights, self.weights) + PRIOR_WEIGHT

    def dense(self) -> Floats:
        matrix, pairs = np.diag(self.diagonal), self._pairs
        matrix[pairs.first, pairs.second] = matrix[pairs.second, pairs.first] = -self.weights
        return matrix

    def links(self) -> Any:
        """The weights, scaled so that the whole is the identity less this operator."""
        from scipy import sparse
        from scipy.sparse.linalg import aslinearoperator

        pairs, scale = self._pairs, self.diagonal**-0.5
        rows = np.searchsorted(pairs.first, np.arange(pairs.bots + 1)).astype(pairs.second.dtype)
        scaled = self.weights * scale[pairs.first] * scale[pairs.second]
        upper: Any = sparse.csr_array((scaled, pairs.second, rows), shape=(pairs.bots, pairs.bots))
        return aslinearoperator(upper) + aslinearoperator(upper.T)

    def solve(self, target: Floats) -> Floats:
        if self._pairs.bots <= DENSE_BOTS:
            return np.asarray(np.linalg.solve(self.dense(), target))
        from scipy import sparse
        from scipy.sparse.linalg import aslinearoperator, cg

        scale, whole = self.diagonal**-0.5, aslinearoperator(sparse.eye_array(self._pairs.bots)) - self.links()
        return np.asarray(scale * cg(whole, scale * target, rtol=1e-7)[0])


def fit(pairs: Pairs, start: Floats | None = None) -> Floats:
    """The likeliest strengths, by Newton's method."""
    strengths = np.zeros(pairs.bots) if start is None else start
    for _ in range(200):
        above = chance(strengths[pairs.first] - strengths[pairs.second])
        surprise = pairs.wins - pairs.games * above
        step = Information(pairs, above).solve(pairs.per_bot(surprise, -surprise) - PRIOR_WEIGHT * strengths)
        # It can overshoot on a lopsided record.
        if np.abs(step).max(initial=0) > 0.5:
            height = _log_posterior(pairs, strengths)
            while np.abs(step).max() > 0.1 and _log_posterior(pairs, strengths + step) < height:
                step /= 2
        strengths = strengths + step
        # What is left is about the square of the last step.
        if np.abs(step).max(initial=0) < 1e-4:
            break
    return strengths


def _log_posterior(pairs: Pairs, strengths: Floats) -> float:
    lead = strengths[pairs.first] - strengths[pairs.second]
    likelihood = pairs.wins * lead - pairs.games * (np.maximum(lead, 0) + np.log1p(np.exp(-np.abs(lead))))
    return float(likelihood.sum() - PRIOR_WEIGHT * (strengths**2).sum() / 2)


def linked_groups(pairs: Pairs) -> Ints:
    """For each bot, the lowest index that a chain of matches links it to."""
    groups = np.arange(pairs.bots, dtype=pairs.first.dtype)
    while (apart := groups[pairs.first] != groups[pairs.second]).any():
        first, second = groups[pairs.first[apart]], groups[pairs.second[apart]]
        np.minimum.at(groups, np.maximum(first, second), np.minimum(first, second))
        while (groups != groups[groups]).any():
            groups = groups[groups]
    return groups
