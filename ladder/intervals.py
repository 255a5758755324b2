"""This module works out how sure each strength is. `docs/ratings.md` explains the method."""

from typing import NamedTuple

import numpy as np

from ladder import bradley_terry
from ladder.bradley_terry import PRIOR_SPREAD, PRIOR_WEIGHT, Floats, Information, Ints, Pairs, chance
from ladder.results import Batch, Results

# A bot's own scatter and the model's count equally once it has played this many matches.
_MATCHES_TO_TRUST = 10
# A large pool's variances allow for this many of the directions in which its strengths are least well known.
_LOOSE_DIRECTIONS = 16


class Uncertainty:
    """This gives the variances of fitted strengths.

    Only differences between strengths can be known, so each question names the origin that it measures from.
    """

    def __init__(self, results: Results, pairs: Pairs, strengths: Floats, groups: Ints) -> None:
        self._groups = groups
        above = chance(strengths[pairs.first] - strengths[pairs.second])
        self.information = Information(pairs, above)
        self._trust = results.matches / (results.matches + _MATCHES_TO_TRUST)
        self._overlap = _overlap(results.batches, pairs.bots)
        self._overshoots = self._overlap * _overshoots(pairs, self.information, above)
        method = _Exact if pairs.bots <= bradley_terry.DENSE_BOTS else _Approximate
        # There is nothing to work out until two bots have met.
        self._method = method(results.batches, pairs, self.information, strengths) if groups.any() else None

    def variances(self, origin: Floats) -> Floats:
        """Returns the variance of each strength less the origin.

        The origin is a weighted average of the strengths, and `origin` has its weights, which add up to 1.
        """
        groups = self._groups
        if not self._method:
            return np.full(len(groups), PRIOR_SPREAD**2)
        independent, sandwich = self._method.variances(origin)
        # A few matches, or one-sided ones, show too little scatter. So the estimate starts from what the model
        # expects of such tables, and never claims more than independent pairs would.
        expected = independent * self._overlap
        within_group = np.maximum(independent, self._trust * sandwich + (1 - self._trust) * expected)
        # Nothing ties one group's level to another's, however many bots it has.
        shares = np.bincount(groups, origin)
        between_groups = PRIOR_SPREAD**2 * (1 - 2 * shares[groups] + (shares**2).sum())
        return np.where(groups > 0, np.maximum(0, within_group + between_groups), PRIOR_SPREAD**2)

    def variances_from_average(self) -> Floats:
        """Returns the variance of each strength less the average of the rated bots."""
        rated = self._groups > 0
        average = rated / max(1, rated.sum())
        # The errors of a crowd of short, one-sided records all lean the same way, so they do not average out.
        shared_bias = average @ self._overshoots
        return np.asarray(self.variances(average) + rated * shared_bias**2)

    def variances_from(self, bot: int) -> Floats:
        """Returns the variance of each bot's lead over this one."""
        origin = np.zeros(len(self._groups))
        origin[bot] = 1
        variances = self.variances(origin)
        variances[bot] = 0
        return variances


class _Variances(NamedTuple):
    """These are two estimates of the variance of each strength."""

    # This one would hold if all pairs of seats were separate games.
    independent: Floats
    # This one comes from the surprises that were seen. They are summed within a match, whose pairs go together.
    sandwich: Floats


class _Exact:
    """This finds the variances by inverting the whole information matrix, which suits a small pool."""

    def __init__(self, batches: list[Batch], pairs: Pairs, information: Information, strengths: Floats) -> None:
        self._inverse = np.linalg.inv(information.dense())
        self._scatter = PRIOR_WEIGHT * np.eye(pairs.bots)
        for batch in batches:
            surprises = batch.surprises(strengths)
            for seat, other in np.ndindex(batch.size, batch.size):
                products = surprises[:, seat] * surprises[:, other] * batch.counts
                np.add.at(self._scatter, (batch.bots[:, seat], batch.bots[:, other]), products)

    def variances(self, origin: Floats) -> _Variances:
        centred = self._inverse - origin @ self._inverse
        independent = np.diag(centred) - centred @ origin
        sandwich = ((centred @ self._scatter) * centred).sum(axis=1)
        return _Variances(independent, sandwich)


class _Approximate:
    """This estimates the variances of a large pool, without a square matrix.

    It allows for a bot's own matches, for those of its rivals, and for the pool's loosest directions.
    """

    def __init__(self, batches: list[Batch], pairs: Pairs, information: Information, strengths: Floats) -> None:
        from scipy.sparse.linalg import eigsh

        self._information = information
        diagonal = information.diagonal
        squares = information.weights**2 / (diagonal[pairs.first] * diagonal[pairs.second])
        start = np.random.default_rng(0).random(pairs.bots)
        sizes, directions = eigsh(information.links(), _LOOSE_DIRECTIONS, which="LA", v0=start, tol=0.01)
        through_rivals = pairs.per_bot(squares, squares)
        through_loose_directions = directions**2 @ (sizes**3 / (1 - sizes))
        self._beyond_own_matches = through_rivals + through_loose_directions
        self._scatter = np.full(pairs.bots, PRIOR_WEIGHT)
        for batch in batches:
            squared_surprises = batch.surprises(strengths) ** 2 * batch.counts[:, None]
            self._scatter += np.bincount(batch.bots.ravel(), squared_surprises.ravel(), pairs.bots)

    def variances(self, origin: Floats) -> _Variances:
        diagonal = self._information.diagonal
        toward_origin = self._information.solve(origin)
        shared = np.maximum(0, self._beyond_own_matches / diagonal - 2 * toward_origin + origin @ toward_origin)
        independent = 1 / diagonal + shared
        sandwich = self._scatter / diagonal**2 + shared * self._scatter.sum() / diagonal.sum()
        return _Variances(independent, sandwich)


def _overshoots(pairs: Pairs, information: Information, above: Floats) -> Floats:
    """Estimates each strength's bias to first order: the likeliest for a one-sided record lies too far out."""
    lean = information.weights * (above - 0.5)
    bias = pairs.per_bot(lean, -lean) / information.diagonal**2
    # The first order overstates it for a perfect record.
    bound = 0.5 * information.diagonal**-0.5
    return np.asarray(np.clip(bias, -bound, bound))


def _overlap(batches: list[Batch], bots: int) -> Floats:
    """Says for each bot how many times as much its points vary as they would in separate games.

    Among equals, a bot's points at k seats vary (k + 1) / 3 times as much as those of k - 1 separate games.
    """
    pairs = np.zeros(bots)
    weighted = np.zeros(bots)
    for batch in batches:
        size = batch.size
        own_pairs = np.bincount(batch.bots.ravel(), np.repeat(batch.counts, size), bots) * (size - 1)
        pairs += own_pairs
        weighted += own_pairs * (size + 1) / 3
    return weighted / np.maximum(pairs, 1)
