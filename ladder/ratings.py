"""Standings from results. `docs/ladders.md` explains the method."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ladder.bradley_terry import ELO_PER_UNIT, Floats, Ints, Pairs, fit, linked_groups
from ladder.finish import Finish
from ladder.holding import with_holding
from ladder.intervals import variances
from ladder.standing import AVERAGE_ELO, Z95, Standing
from ladder.tables import Tables, pairs_in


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
    pairs = pairs_in(tables, len(names))
    strengths, groups = fit(pairs, start), _numbered_groups(pairs)
    margins = Z95 * ELO_PER_UNIT * np.sqrt(variances(tables, pairs, strengths, groups, np.array(matches, float)))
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


def _numbered_groups(pairs: Pairs) -> Ints:
    """From 1, largest first. 0 is for bots that have met no rival."""
    firsts = linked_groups(pairs).tolist()
    numbers = {first: number * (size > 1) for number, (first, size) in enumerate(Counter(firsts).most_common(), 1)}
    return np.array([numbers[first] for first in firsts], np.intp)
