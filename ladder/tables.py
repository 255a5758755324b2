"""Finishes as arrays."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ladder.bradley_terry import Floats, Ints, Pairs, chance


class Tables(NamedTuple):
    """Finishes at one table size, a row each, with how often each happened."""

    bots: Ints
    ranks: Ints
    counts: Floats

    def encounters(self) -> Iterator[tuple[int, int, Floats]]:
        """Each two seats, and the first one's points."""
        for seat, other in combinations(range(self.bots.shape[1]), 2):
            yield seat, other, 0.5 + 0.5 * np.sign(self.ranks[:, other] - self.ranks[:, seat])

    def surprises(self, strengths: Floats) -> Floats:
        """For each seat: its points, less those that were expected."""
        surprises = np.zeros(self.bots.shape)
        for seat, other, points in self.encounters():
            surprise = points - chance(strengths[self.bots[:, seat]] - strengths[self.bots[:, other]])
            surprises[:, seat] += surprise
            surprises[:, other] -= surprise
        return surprises


class Results(NamedTuple):
    """Some matches of a ladder. A bot is known by its index in `names`."""

    names: Sequence[str]
    tables: list[Tables]
    # For each bot: its matches, those of them that had an outcome, and those in which it succeeded.
    matches: Ints
    outcomes: Ints
    successes: Ints


def pairs_in(tables: list[Tables], bots: int) -> Pairs:
    keys, games, wins = [np.zeros(0, np.int64)], [np.zeros(0, np.float32)], [np.zeros(0, np.float32)]
    for table in tables:
        for seat, other, points in table.encounters():
            first, second = table.bots[:, seat].astype(np.int64), table.bots[:, other]
            # A bot that fills two seats tells nothing by beating itself.
            rivals = first != second
            keys.append((np.minimum(first, second) * bots + np.maximum(first, second))[rivals])
            games.append(table.counts[rivals].astype(np.float32))
            wins.append((np.where(first < second, points, 1 - points) * table.counts)[rivals].astype(np.float32))
    met, which = np.unique(np.concatenate(keys), return_inverse=True)
    totals = [np.bincount(which, np.concatenate(column), len(met)).astype(float) for column in (games, wins)]
    return Pairs(bots, (met // max(1, bots)).astype(np.int32), (met % max(1, bots)).astype(np.int32), *totals)
