"""This module fits the Bradley-Terry model, which gives each bot one number, its strength.

In the model, bot i finishes above bot j with odds of exp(strength[i] - strength[j]).
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.standing import PRIOR_ELO

if TYPE_CHECKING:
    from scipy.sparse.linalg import LinearOperator

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]

ELO_PER_UNIT = 400 / math.log(10)
# The prior is enough to keep a perfect record finite, and weighs a fifth of one even game.
PRIOR_SPREAD = PRIOR_ELO / ELO_PER_UNIT
PRIOR_WEIGHT = PRIOR_SPREAD**-2
# Up to this many bots, whole matrices are quicker than loading scipy. Beyond, their cost grows with the cube.
DENSE_BOTS = 300

_MOST_STEPS = 200
# A step longer than this may overshoot, so it is checked. It is never halved once it is down to the second length.
_RISKY_STEP = 0.5
_SAFE_STEP = 0.1
# After a step this short, the error that is left is about its square.
_FINAL_STEP = 1e-4


class Pairs(NamedTuple):
    """The arrays have one item for each two bots that have met."""

    # How many bots there are, including those that have met nobody.
    bots: int
    # The indices of each pair's bots. The first is the lower, and the pairs are sorted.
    first: Ints
    second: Ints
    games: Floats
    # How many of those games the first bot won, with a tie as half.
    wins: Floats

    def per_bot(self, for_first: Floats, for_second: Floats) -> Floats:
        """Adds up, for each bot, the values that its pairs give to their first and to their second bot."""
        return np.asarray(
            np.bincount(self.first, for_first, self.bots) + np.bincount(self.second, for_second, self.bots)
        )


def chance(lead: Floats) -> Floats:
    """Returns the chance of finishing above a rival, for each lead in strength."""
    return 0.5 + 0.5 * np.tanh(lead / 2)


class Information:
    """This matrix is the curvature of the log posterior, so it says how firmly the results fix the strengths.

    Its inverse would be the covariance, if all pairs were independent.
    """

    def __init__(self, pairs: Pairs, above: Floats) -> None:
        """`above` has, for each pair, the chance that its first bot finishes above its second."""
        self._pairs = pairs
        self.weights = pairs.games * above * (1 - above)
        self.diagonal = pairs.per_bot(self.weights, self.weights) + PRIOR_WEIGHT

    def dense(self) -> Floats:
        """Returns the whole square matrix."""
        pairs = self._pairs
        matrix = np.diag(self.diagonal)
        matrix[pairs.first, pairs.second] = -self.weights
        matrix[pairs.second, pairs.first] = -self.weights
        return matrix

    def links(self) -> "LinearOperator[np.float64]":
        """Returns the weights as an operator, scaled so that the scaled matrix is the identity less this operator."""
        from scipy import sparse
        from scipy.sparse.linalg import aslinearoperator

        pairs = self._pairs
        scale = self.diagonal**-0.5
        row_starts = np.searchsorted(pairs.first, np.arange(pairs.bots + 1)).astype(pairs.second.dtype)
        scaled = self.weights * scale[pairs.first] * scale[pairs.second]
        # scipy's type stubs cannot tell what kind of array this call makes.
        upper_half: Any = sparse.csr_array((scaled, pairs.second, row_starts), shape=(pairs.bots, pairs.bots))
        return aslinearoperator(upper_half) + aslinearoperator(upper_half.T)

    def solve(self, target: Floats) -> Floats:
        """Returns the vector that this matrix turns into `target`."""
        if self._pairs.bots <= DENSE_BOTS:
            return np.asarray(np.linalg.solve(self.dense(), target))
        from scipy import sparse
        from scipy.sparse.linalg import aslinearoperator, cg

        scale = self.diagonal**-0.5
        identity = aslinearoperator(sparse.eye_array(self._pairs.bots))
        scaled_solution, _ = cg(identity - self.links(), scale * target, rtol=1e-7)
        return np.asarray(scale * scaled_solution)


def fit(pairs: Pairs, start: Floats | None = None) -> Floats:
    """Finds the likeliest strengths by Newton's method, from `start` or else from zero."""
    strengths = np.zeros(pairs.bots) if start is None else start
    for _ in range(_MOST_STEPS):
        above = chance(strengths[pairs.first] - strengths[pairs.second])
        surprise = pairs.wins - pairs.games * above
        gradient = pairs.per_bot(surprise, -surprise) - PRIOR_WEIGHT * strengths
        step = Information(pairs, above).solve(gradient)
        if _length(step) > _RISKY_STEP:
            step = _shortened(step, pairs, strengths)
        strengths = strengths + step
        if _length(step) < _FINAL_STEP:
            break
    return strengths


def _length(step: Floats) -> float:
    """Returns the largest change that the step makes to any strength."""
    return float(np.abs(step).max(initial=0))


def _shortened(step: Floats, pairs: Pairs, strengths: Floats) -> Floats:
    """Halves the step until it makes the fit no worse, since a whole step can overshoot on a lopsided record."""
    before = _log_posterior(pairs, strengths)
    while _length(step) > _SAFE_STEP and _log_posterior(pairs, strengths + step) < before:
        step = step / 2
    return step


def _log_posterior(pairs: Pairs, strengths: Floats) -> float:
    lead = strengths[pairs.first] - strengths[pairs.second]
    # This is log(1 + exp(lead)), in a form that cannot overflow.
    normaliser = np.maximum(lead, 0) + np.log1p(np.exp(-np.abs(lead)))
    log_likelihood = (pairs.wins * lead - pairs.games * normaliser).sum()
    log_prior = -PRIOR_WEIGHT * (strengths**2).sum() / 2
    return float(log_likelihood + log_prior)


def linked_groups(pairs: Pairs) -> Ints:
    """Returns, for each bot, the lowest index that a chain of matches links it to."""
    groups = np.arange(pairs.bots, dtype=pairs.first.dtype)
    while True:
        apart = groups[pairs.first] != groups[pairs.second]
        if not apart.any():
            return groups
        # Where two bots of different groups have met, the higher group points to the lower.
        first = groups[pairs.first[apart]]
        second = groups[pairs.second[apart]]
        np.minimum.at(groups, np.maximum(first, second), np.minimum(first, second))
        # Each bot then follows those pointers to their end.
        while (groups != groups[groups]).any():
            groups = groups[groups]
