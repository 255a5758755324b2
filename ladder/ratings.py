"""This module rates finishes that come one at a time, from a file or a simulation."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from ladder.bradley_terry import Ints
from ladder.finish import Finish
from ladder.fitting import Fitted
from ladder.results import Batch, Results
from ladder.standing import Standing
from ladder.store import Anchor


class Ratings:
    """This collects finishes in any order, and gives the same standings for the same collection."""

    def __init__(self, finishes: Iterable[Finish] = ()) -> None:
        # Each bot gets the next number when it first appears.
        self._numbers: dict[str, int] = {}
        # By table size: each finish's bots, then their ranks. Objects for a million finishes would take a gigabyte.
        self._rows: defaultdict[int, array[int]] = defaultdict(lambda: array("i"))
        self._matches: Counter[str] = Counter()
        self._outcomes: Counter[str] = Counter()
        self._successes: Counter[str] = Counter()
        self.add(finishes)

    def add(self, finishes: Iterable[Finish]) -> None:
        numbers = self._numbers
        for finish in finishes:
            bots, ranks = zip(*sorted(finish), strict=True)
            row = self._rows[len(finish)]
            row.extend([numbers.setdefault(bot, len(numbers)) for bot in bots])
            row.extend(ranks)
            self._matches.update(set(bots))

    def add_outcome(self, bot: str, succeeded: bool) -> None:
        """Counts one match in which this bot's table succeeded or failed as a whole."""
        self._outcomes[bot] += 1
        self._successes[bot] += succeeded

    def standings(self, also: Iterable[str] = (), anchor: Anchor | None = None) -> list[Standing]:
        """Returns them in table order. `also` names bots to list even if they have not played."""
        return Fitted(self.results(also)).standings(anchor)

    def results(self, also: Iterable[str] = ()) -> Results:
        """Returns the collection as arrays, with the bots in the order of their names."""
        names = sorted({*self._numbers, *also})
        index = {name: index for index, name in enumerate(names)}
        renumbered = np.array([index[name] for name in self._numbers], np.int32)

        def per_bot(counts: Counter[str]) -> Ints:
            return np.array([counts[name] for name in names], np.intp)

        batches = [self._batch(size, renumbered) for size in sorted(self._rows)]
        return Results(names, batches, per_bot(self._matches), per_bot(self._outcomes), per_bot(self._successes))

    def _batch(self, size: int, renumbered: Ints) -> Batch:
        """Returns the finishes of one table size. `renumbered` has each bot's new index, by its number."""
        rows = np.array(self._rows[size], np.int32).reshape(-1, 2 * size)
        rows[:, :size] = renumbered[rows[:, :size]]
        # Sums of floats depend on their order, so the order must not be that of arrival.
        rows = rows[np.lexsort(rows.T)]
        return Batch(rows[:, :size], rows[:, size:], np.ones(len(rows)))
