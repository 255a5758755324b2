"""Standings from results. `docs/ladders.md` explains the method."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ladder.bradley_terry import (
    ELO_PER_UNIT,
    PRIOR_SPREAD,
    PRIOR_WEIGHT,
    Floats,
    Ints,
    chance,
    fit,
    information,
    linked_groups,
)
from ladder.finish import Finish
from ladder.holding import with_holding
from ladder.standing import AVERAGE_ELO, Z95, Standing

# The fit holds a few square matrices of this size.
MAX_BOTS = 5000
# A bot's own scatter and the model's count equally once it has played this many matches.
_MATCHES_TO_TRUST = 10


class TooManyBots(ValueError):
    pass


class Tables(NamedTuple):
    """Finishes at one table size, a row each, with how often each happened."""

    bots: Ints
    ranks: Ints
    counts: Floats

    def pairs(self) -> Iterator[tuple[int, Ints, Ints, Floats]]:
        """For each ordered pair of seats: the first seat, both bots, and the first one's points."""
        for seat, other in permutations(range(self.bots.shape[1]), 2):
            points = 0.5 + 0.5 * np.sign(self.ranks[:, other] - self.ranks[:, seat])
            yield seat, self.bots[:, seat], self.bots[:, other], points


class Ratings:
    """Collects finishes in any order, and gives the same standings for the same collection."""

    def __init__(self, finishes: Iterable[Finish] = ()) -> None:
        self._finishes: Counter[Finish] = Counter()
        self._held: Counter[tuple[str, bool]] = Counter()
        self.add(finishes)

    def add(self, finishes: Iterable[Finish]) -> None:
        self._finishes.update(tuple(sorted(finish)) for finish in finishes)

    def add_outcome(self, bot: str, held: bool) -> None:
        self._held[bot, held] += 1

    def standings(self, also: Iterable[str] = ()) -> list[Standing]:
        """Best first. `also` names bots to list even if they have not played."""
        matches = Counter(dict.fromkeys(also, 0))
        for finish, count in self._finishes.items():
            for bot in {bot for bot, _ in finish}:
                matches[bot] += count
        if len(matches) > MAX_BOTS:
            raise TooManyBots(f"{len(matches):,} bots are more than the limit of {MAX_BOTS:,}")
        names = sorted(matches)
        tables = self._tables({name: index for index, name in enumerate(names)})
        held = {name: (self._held[name, True], self._held[name, True] + self._held[name, False]) for name in names}
        return with_holding(rate(names, tables, [matches[name] for name in names]), held)

    def _tables(self, index: dict[str, int]) -> list[Tables]:
        rows: defaultdict[int, list[list[int]]] = defaultdict(list)
        for finish, count in self._finishes.items():
            rows[len(finish)].append([*(index[bot] for bot, _ in finish), *(rank for _, rank in finish), count])
        tables = []
        for size in sorted(rows):
            array = np.array(rows[size], np.intp)
            # Sums of floats depend on their order, so the order must not be that of arrival.
            array = array[np.lexsort(array.T)]
            tables.append(Tables(array[:, :size], array[:, size:-1], array[:, -1].astype(float)))
        return tables


def rate(
    names: Sequence[str], tables: list[Tables], matches: Sequence[int], start: Floats | None = None
) -> list[Standing]:
    """Best first. Strengths from an earlier fit, as `start`, save time and do not change the answer."""
    wins = _wins(tables, len(names))
    strengths = fit(wins, start)
    groups = _numbered_groups(wins)
    played = np.array(matches, float)
    margins = Z95 * ELO_PER_UNIT * np.sqrt(_variances(tables, wins, strengths, groups, played))
    # The prior centres every group on zero.
    elos = AVERAGE_ELO + ELO_PER_UNIT * strengths
    standings = [
        Standing(
            name,
            round(elo, 2),
            round(elo - margin, 2),
            round(elo + margin, 2),
            count,
            group or None,
        )
        for name, count, elo, margin, group in zip(
            names, matches, elos.tolist(), margins.tolist(), groups.tolist(), strict=True
        )
    ]
    return sorted(standings, key=lambda standing: (-standing.elo, standing.bot))


def _wins(tables: list[Tables], bots: int) -> Floats:
    wins = np.zeros((bots, bots))
    for table in tables:
        for _, first, second, points in table.pairs():
            np.add.at(wins, (first, second), points * table.counts)
    # A bot that fills two seats tells nothing by beating itself.
    np.fill_diagonal(wins, 0)
    return wins


def _numbered_groups(wins: Floats) -> Ints:
    """From 1, largest first. 0 is for bots that have met no rival."""
    firsts = linked_groups(wins)
    numbers = np.zeros(len(wins), np.intp)
    for number, (first, size) in enumerate(Counter(firsts.tolist()).most_common(), 1):
        numbers[firsts == first] = number if size > 1 else 0
    return numbers


def _variances(tables: list[Tables], wins: Floats, strengths: Floats, groups: Ints, played: Floats) -> Floats:
    """Of each strength, measured from the average of the rated bots."""
    variances = np.full(len(wins), PRIOR_SPREAD**2)
    if not (rated := groups > 0).any():
        return variances
    inverse = np.linalg.inv(information(wins, strengths))
    centred = inverse - inverse[rated].mean(axis=0)
    independent = np.diag(centred) - centred[:, rated].mean(axis=1)
    scatter = _scatter(tables, strengths) + PRIOR_WEIGHT * np.eye(len(wins))
    sandwich = ((centred @ scatter) * centred).sum(axis=1)
    # A few matches, or one-sided ones, show too little scatter. So the estimate starts from what the model
    # expects of such tables, and never claims more than independent pairs would.
    trust = played / (played + _MATCHES_TO_TRUST)
    expected = independent * _overlap(tables, len(wins))
    within_group = np.maximum(independent, trust * sandwich + (1 - trust) * expected)
    # Nothing ties one group's level to another's, however many bots it has.
    shares = np.bincount(groups[rated], minlength=groups.max() + 1) / rated.sum()
    between_groups = PRIOR_SPREAD**2 * (1 - 2 * shares[groups] + (shares**2).sum())
    variances[rated] = (within_group + between_groups)[rated]
    return variances


def _scatter(tables: list[Tables], strengths: Floats) -> Floats:
    """The middle of the sandwich. Surprises are summed within a match first, since its pairs go together."""
    scatter = np.zeros((len(strengths), len(strengths)))
    for table in tables:
        surprises = np.zeros(table.bots.shape)
        for seat, first, second, points in table.pairs():
            surprises[:, seat] += points - chance(strengths[first] - strengths[second])
        for seat, other in np.ndindex(table.bots.shape[1], table.bots.shape[1]):
            products = surprises[:, seat] * surprises[:, other] * table.counts
            np.add.at(scatter, (table.bots[:, seat], table.bots[:, other]), products)
    return scatter


def _overlap(tables: list[Tables], bots: int) -> Floats:
    """Among equals, a bot's points at k seats vary (k + 1) / 3 times as much as k - 1 separate games would."""
    pairs, weighted = np.zeros(bots), np.zeros(bots)
    for table in tables:
        size = table.bots.shape[1]
        own_pairs = np.bincount(table.bots.ravel(), np.repeat(table.counts, size), bots) * (size - 1)
        pairs += own_pairs
        weighted += own_pairs * (size + 1) / 3
    return weighted / np.maximum(pairs, 1)
