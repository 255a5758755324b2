"""This module holds the results of many matches as arrays, which is the form that the fit works on."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.bradley_terry import Floats, Ints, Pairs, chance


class Encounter(NamedTuple):
    """This is how two seats did against each other, in each match of a batch."""

    seat: int
    other: int
    # The first seat gets 1 for finishing above the other, and 0.5 for a tie.
    points: Floats


class Batch(NamedTuple):
    """These are finishes at one table size. `bots` and `ranks` have a row for each, and a column for each seat."""

    bots: Ints
    ranks: Ints
    # This says how often each finish happened.
    counts: Floats

    @property
    def size(self) -> int:
        return int(self.bots.shape[1])

    def encounters(self) -> Iterator[Encounter]:
        """Yields one encounter for each two seats."""
        for seat, other in combinations(range(self.size), 2):
            yield Encounter(seat, other, points_against(self.ranks[:, seat], self.ranks[:, other]))

    def surprises(self, strengths: Floats) -> Floats:
        """Returns, for each seat of each finish, its points less those that the strengths would expect."""
        surprises = np.zeros(self.bots.shape)
        for seat, other, points in self.encounters():
            surprise = points - chance(strengths[self.bots[:, seat]] - strengths[self.bots[:, other]])
            surprises[:, seat] += surprise
            surprises[:, other] -= surprise
        return surprises


class Results(NamedTuple):
    """These are some matches of a ladder. A bot is known by its index in `names`."""

    names: Sequence[str]
    batches: list[Batch]
    # For each bot: its matches, those of them that had an outcome, and those in which it succeeded.
    matches: Ints
    outcomes: Ints
    successes: Ints


def points_against(ranks: Ints, rival_ranks: Ints) -> Floats:
    """Gives 1 for each rank that is better than its rival's, 0.5 for an equal one, and 0 for a worse one."""
    return np.asarray(0.5 + 0.5 * np.sign(rival_ranks - ranks))


def pairs_in(batches: list[Batch], bots: int) -> Pairs:
    """Adds up the games and wins of each two bots that have met. `bots` says how many bots there are."""
    # Each list starts with an empty array, so that it can be joined even if there are no matches.
    keys = [np.zeros(0, np.int64)]
    games = [np.zeros(0, np.float32)]
    wins = [np.zeros(0, np.float32)]
    for batch in batches:
        for seat, other, points in batch.encounters():
            first = batch.bots[:, seat].astype(np.int64)
            second = batch.bots[:, other]
            # A bot that fills two seats tells nothing by beating itself.
            rivals = first != second
            # One number stands for a pair, whichever way round its bots sat.
            key = np.minimum(first, second) * bots + np.maximum(first, second)
            points_of_the_lower = np.where(first < second, points, 1 - points)
            keys.append(key[rivals])
            games.append(batch.counts[rivals].astype(np.float32))
            wins.append((points_of_the_lower * batch.counts)[rivals].astype(np.float32))
    pair_keys, pair_of_each_game = np.unique(np.concatenate(keys), return_inverse=True)

    def per_pair(values: list[NDArray[np.float32]]) -> Floats:
        return np.bincount(pair_of_each_game, np.concatenate(values), len(pair_keys)).astype(float)

    return Pairs(
        bots,
        first=(pair_keys // max(1, bots)).astype(np.int32),
        second=(pair_keys % max(1, bots)).astype(np.int32),
        games=per_pair(games),
        wins=per_pair(wins),
    )
