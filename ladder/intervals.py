"""How sure each strength is. `docs/ladders.md` explains the method."""

import numpy as np

from ladder import bradley_terry
from ladder.bradley_terry import PRIOR_SPREAD, PRIOR_WEIGHT, Floats, Information, Ints, Pairs, chance
from ladder.tables import Tables

# A bot's own scatter and the model's count equally once it has played this many matches.
_MATCHES_TO_TRUST = 10
_LOOSE_DIRECTIONS = 16


def variances(tables: list[Tables], pairs: Pairs, strengths: Floats, groups: Ints, played: Floats) -> Floats:
    """Of each strength, measured from the average of the rated bots."""
    found = np.full(pairs.bots, PRIOR_SPREAD**2)
    if not (rated := groups > 0).any():
        return found
    information = Information(pairs, chance(strengths[pairs.first] - strengths[pairs.second]))
    average = rated / rated.sum()
    if pairs.bots <= bradley_terry.DENSE_BOTS:
        independent, sandwich = _exactly(tables, information, strengths, average)
    else:
        independent, sandwich = _nearly(tables, pairs, information, strengths, average)
    # A few matches, or one-sided ones, show too little scatter. So the estimate starts from what the model
    # expects of such tables, and never claims more than independent pairs would.
    trust = played / (played + _MATCHES_TO_TRUST)
    expected = independent * _overlap(tables, pairs.bots)
    within_group = np.maximum(independent, trust * sandwich + (1 - trust) * expected)
    # Nothing ties one group's level to another's, however many bots it has.
    shares = np.bincount(groups[rated], minlength=groups.max() + 1) / rated.sum()
    between_groups = PRIOR_SPREAD**2 * (1 - 2 * shares[groups] + (shares**2).sum())
    found[rated] = (within_group + between_groups)[rated]
    return found


def _exactly(
    tables: list[Tables], information: Information, strengths: Floats, average: Floats
) -> tuple[Floats, Floats]:
    """Were all pairs independent, and by the sandwich. Surprises are summed within a match, whose pairs go together."""
    inverse = np.linalg.inv(information.dense())
    centred = inverse - average @ inverse
    scatter = PRIOR_WEIGHT * np.eye(len(strengths))
    for table in tables:
        surprises = table.surprises(strengths)
        for seat, other in np.ndindex(table.bots.shape[1], table.bots.shape[1]):
            products = surprises[:, seat] * surprises[:, other] * table.counts
            np.add.at(scatter, (table.bots[:, seat], table.bots[:, other]), products)
    return np.diag(centred) - centred @ average, ((centred @ scatter) * centred).sum(axis=1)


def _nearly(
    tables: list[Tables], pairs: Pairs, information: Information, strengths: Floats, average: Floats
) -> tuple[Floats, Floats]:
    """The same without a square matrix: a bot's own matches, its rivals', and the pool's loosest directions."""
    from scipy.sparse.linalg import eigsh

    diagonal = information.diagonal
    squares = information.weights**2 / (diagonal[pairs.first] * diagonal[pairs.second])
    start = np.random.default_rng(0).random(pairs.bots)
    sizes, directions = eigsh(information.links(), _LOOSE_DIRECTIONS, which="LA", v0=start, tol=0.01)
    beyond = pairs.per_bot(squares, squares) + directions**2 @ (sizes**3 / (1 - sizes))
    toward_average = information.solve(average)
    shared = np.maximum(0, beyond / diagonal - 2 * toward_average + average @ toward_average)
    scatter = np.full(pairs.bots, PRIOR_WEIGHT)
    for table in tables:
        scatter += np.bincount(
            table.bots.ravel(), (table.surprises(strengths) ** 2 * table.counts[:, None]).ravel(), pairs.bots
        )
    return 1 / diagonal + shared, scatter / diagonal**2 + shared * scatter.sum() / diagonal.sum()


def _overlap(tables: list[Tables], bots: int) -> Floats:
    """Among equals, a bot's points at k seats vary (k + 1) / 3 times as much as k - 1 separate games would."""
    pairs, weighted = np.zeros(bots), np.zeros(bots)
    for table in tables:
        size = table.bots.shape[1]
        own_pairs = np.bincount(table.bots.ravel(), np.repeat(table.counts, size), bots) * (size - 1)
        pairs += own_pairs
        weighted += own_pairs * (size + 1) / 3
    return weighted / np.maximum(pairs, 1)
