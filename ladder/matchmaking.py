"""Chooses who plays next, and in which seats."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from ladder.bradley_terry import Floats, chance, fit, information, linked_groups
from ladder.finish import Finish

# A bot with fewer matches than this is new, and goes first.
NEW_UNTIL = 10
# The share of matches built around the bot that has waited longest. The rest go to uncertain bots.
_BY_TURN = 0.5
# The share of rivals drawn from the whole pool, which keeps its far ends tied together.
_ANY_RIVAL = 0.15
# A bot that always loses stays uncertain for ever. It counts as at most four times as uncertain as one
# with as many even matches, whose variance is 4 / matches.
_MOST_DOUBT = 16


class Matchmaker:
    """Holds totals for each pair of bots, so its size does not grow with the number of matches."""

    def __init__(self, table_sizes: Sequence[int], dice: random.Random) -> None:
        self._table_sizes = table_sizes
        self._dice = dice
        self._index: dict[str, int] = {}
        self._wins = np.zeros((0, 0))
        self._strengths = np.zeros(0)
        self._variances = np.zeros(0)
        self._groups = linked_groups(self._wins)
        self._unfitted = 0
        self._pairings = 0
        self._matches: Counter[str] = Counter()
        self._last_paired: Counter[str] = Counter()
        self._seatings: Counter[tuple[str, int, int]] = Counter()

    def recall(self, finish: Finish) -> None:
        """Take in a match of an earlier run."""
        self._note_pairing([bot for bot, _ in finish])
        self.record(finish)

    def record(self, finish: Finish) -> None:
        """Take in the result of a match that `pair` chose."""
        self._enrol([bot for bot, _ in finish])
        for (bot, rank), (rival, rival_rank) in permutations(finish, 2):
            if rank <= rival_rank and bot != rival:
                self._wins[self._index[bot], self._index[rival]] += 1 if rank < rival_rank else 0.5
        self._unfitted += 1

    def pair(self, pool: Sequence[str], around: str | None = None) -> list[str]:
        """The bots of the next match, in seat order. The pool must fill the smallest table, and hold `around`."""
        self._enrol(pool)
        if self._unfitted >= len(self._index) or len(self._variances) < len(self._index):
            self._refit()
        size = self._dice.choice([size for size in self._table_sizes if size <= len(pool)])
        table = [around or self._first_bot(pool)]
        while len(table) < size:
            table.append(self._rival(table, pool))
        self._dice.shuffle(table)
        seated = list(min(permutations(table), key=self._times_seated_so))
        self._note_pairing(seated)
        return seated

    def _enrol(self, bots: Sequence[str]) -> None:
        for bot in bots:
            self._index.setdefault(bot, len(self._index))
        if extra := len(self._index) - len(self._wins):
            self._wins = np.pad(self._wins, (0, extra))
            self._strengths = np.pad(self._strengths, (0, extra))

    def _refit(self) -> None:
        self._strengths = fit(self._wins, self._strengths)
        self._variances = 1 / np.diag(information(self._wins, self._strengths))
        self._groups = linked_groups(self._wins)
        self._unfitted = 0

    def _first_bot(self, pool: Sequence[str]) -> str:
        newest = min(pool, key=self._matches.__getitem__)
        if self._matches[newest] < NEW_UNTIL:
            return newest
        if self._dice.random() < _BY_TURN:
            return min(pool, key=self._last_paired.__getitem__)
        doubts = [min(self._variances[self._index[bot]], _MOST_DOUBT / self._matches[bot]) for bot in pool]
        return self._dice.choices(pool, doubts)[0]

    def _rival(self, table: list[str], pool: Sequence[str]) -> str:
        first = self._index[table[0]]
        others = [bot for bot in pool if bot not in table]
        linked = {self._groups[self._index[bot]] for bot in table}
        others = [bot for bot in others if self._groups[self._index[bot]] not in linked] or others
        if self._dice.random() < _ANY_RIVAL:
            return self._dice.choice(others)
        above: Floats = chance(self._strengths[first] - self._strengths[[self._index[bot] for bot in others]])
        # Half at a gap of 150 Elo, a hundredth at 400.
        closeness = (4 * above * (1 - above)) ** 4 + 1e-12
        return self._dice.choices(others, closeness.tolist())[0]

    def _times_seated_so(self, table: Sequence[str]) -> int:
        return sum(self._seatings[bot, len(table), seat] for seat, bot in enumerate(table))

    def _note_pairing(self, table: Sequence[str]) -> None:
        self._pairings += 1
        for seat, bot in enumerate(table):
            self._matches[bot] += 1
            self._last_paired[bot] = self._pairings
            self._seatings[bot, len(table), seat] += 1
