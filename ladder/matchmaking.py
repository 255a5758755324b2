"""Chooses who plays next, and in which seats."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import numpy as np

from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_SPREAD, Floats, Ints, chance
from ladder.finish import Finish
from ladder.standing import AVERAGE_ELO, Z95, Standing

# A bot with fewer matches than this is new, and goes first.
NEW_UNTIL = 10
# The share of matches built around the bot that has waited longest. The rest go to uncertain bots.
_BY_TURN = 0.5
# The share of rivals drawn from the whole pool. Meeting only near equals stretches the scale: at 0.15, the 95%
# intervals of a two-seat ladder held the truth 91% of the time.
_ANY_RIVAL = 0.4
# Until it has this many matches, a latecomer meets only the rivals that teach most: those nearest to it.
_PLACED_AFTER = 100
# A bot that always loses stays uncertain for ever. It counts as at most four times as uncertain as one
# with as many even matches, whose variance is 4 / matches.
_MOST_DOUBT = 16

_BOT = np.dtype([("strength", float), ("variance", float), ("matches", int), ("last_paired", int), ("group", int)])


class Matchmaker:
    """Keeps a running guess at each strength, so that a pairing costs the same after any number of matches."""

    def __init__(self, table_sizes: Sequence[int], dice: random.Random) -> None:
        self._table_sizes, self._dice = table_sizes, dice
        self._index: dict[str, int] = {}
        self._bots = np.zeros(0, _BOT)
        self._pairings = 0
        self._seatings: Counter[tuple[str, int, int]] = Counter()
        self.set_pool([])

    def set_pool(self, pool: Sequence[str], owners: Mapping[str, str] | None = None) -> None:
        """Two bots of one owner never share a table."""
        self._names, self._pool = list(pool), self._enrol(pool)
        camps: dict[tuple[bool, str], int] = {}
        keys = [(bot in owners, owners.get(bot, bot)) if owners else (False, bot) for bot in pool]
        self._camps = np.array([camps.setdefault(key, len(camps)) for key in keys], int)
        self._sizes = [size for size in self._table_sizes if size <= len(camps)]

    @property
    def can_pair(self) -> bool:
        return bool(self._sizes)

    def adopt(self, standings: Sequence[Standing]) -> None:
        """Replace the running guesses by a full fit."""
        for index, each in zip(self._enrol([each.bot for each in standings]), standings, strict=True):
            bot = self._bots[index]
            bot["strength"] = (each.elo - AVERAGE_ELO) / ELO_PER_UNIT
            bot["variance"] = min(PRIOR_SPREAD, (each.high - each.elo) / Z95 / ELO_PER_UNIT) ** 2
            bot["matches"], bot["group"] = max(bot["matches"], each.matches), -each.group if each.group else index

    def recall(self, finishes: Iterable[Finish]) -> None:
        """Take in who sat where in the latest matches of an earlier run."""
        for finish in finishes:
            self._note_seats([bot for bot, _ in finish])

    def record(self, finish: Finish) -> None:
        """One step of Newton's method for each bot, allowing for the doubt about its rivals."""
        table, bots = self._enrol([bot for bot, _ in finish]), self._bots
        strength, variance, ranks = (
            bots["strength"][table],
            bots["variance"][table],
            np.array([rank for _, rank in finish]),
        )
        trust = (1 + 3 * variance / np.pi**2) ** -0.5 * (1 - np.eye(len(table)))
        above = chance(trust * (strength[:, None] - strength))
        # The pairs of one match tell less than as many separate games.
        weight = 3 / (len(table) + 1)
        variance = 1 / (1 / variance + weight * (trust**2 * above * (1 - above)).sum(axis=1))
        surprise = trust * (0.5 + 0.5 * np.sign(ranks - ranks[:, None]) - above)
        bots["strength"][table], bots["variance"][table] = strength + weight * variance * surprise.sum(axis=1), variance
        for group in set(bots["group"][table].tolist()) - {joined := bots["group"][table[0]]}:
            bots["group"][bots["group"] == group] = joined

    def pair(self, around: str | None = None) -> list[str]:
        """The bots of the next match, in seat order."""
        size, pool = self._dice.choice(self._sizes), self._bots.take(self._pool)
        table = [self._names.index(around) if around else self._first_bot(pool)]
        while len(table) < size:
            table.append(self._rival(table, pool))
        self._dice.shuffle(table)
        names = [self._names[place] for place in table]
        times = {bot: [self._seatings[bot, size, seat] for seat in range(size)] for bot in names}
        seated = list(
            min(permutations(names), key=lambda order: sum([times[bot][seat] for seat, bot in enumerate(order)]))
        )
        self._bots["matches"][self._pool[table]] += 1
        self._note_seats(seated)
        return seated

    def _enrol(self, bots: Sequence[str]) -> Ints:
        indices = np.array([self._index.setdefault(bot, len(self._index)) for bot in bots], int)
        if fresh := range(len(self._bots), len(self._index)):
            self._bots = np.append(self._bots, np.array([(0, PRIOR_SPREAD**2, 0, 0, index) for index in fresh], _BOT))
        return indices

    def _draw(self, weights: Floats) -> int:
        totals = weights.cumsum()
        return int(np.searchsorted(totals, self._dice.random() * totals[-1], "right"))

    def _first_bot(self, pool: np.ndarray[tuple[int], np.dtype[np.void]]) -> int:
        if pool["matches"].min() < NEW_UNTIL:
            return int(pool["matches"].argmin())
        if self._dice.random() < _BY_TURN:
            return int(pool["last_paired"].argmin())
        return self._draw(np.minimum(pool["variance"], _MOST_DOUBT / pool["matches"]))

    def _rival(self, table: list[int], pool: np.ndarray[tuple[int], np.dtype[np.void]]) -> int:
        free = unlinked = np.ones(len(pool), bool)
        for seated in table:
            free = free & (self._camps != self._camps[seated])
            unlinked = unlinked & free & (pool["group"] != pool["group"][seated])
        free = unlinked if unlinked.any() else free
        placed = pool["matches"][table[0]] >= min(_PLACED_AFTER, pool["matches"].mean() / 3)
        if placed and self._dice.random() < _ANY_RIVAL:
            return self._draw(free * 1.0)
        above = chance(pool["strength"][table[0]] - pool["strength"])
        # With the power 4: half at a gap of 150 Elo, a hundredth at 400.
        return self._draw(free * ((4 * above * (1 - above)) ** (4 if placed else 16) + 1e-30))

    def _note_seats(self, table: Sequence[str]) -> None:
        self._pairings += 1
        indices = self._enrol(table)
        self._bots["last_paired"][indices] = self._pairings
        self._seatings.update((bot, len(table), seat) for seat, bot in enumerate(table))
