"""This module chooses who plays next, and in which seats. Start with `Matchmaker.pair`.

A match is built around one bot, and its rivals are added one at a time. `docs/matchmaking.md` has the rules in words.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.bradley_terry import ELO_PER_UNIT, Floats, Ints, chance
from ladder.finish import Finish
from ladder.guesses import GuessArray, Guesses
from ladder.standing import PLACED_MATCHES, Standing
from ladder.time_shares import TimeShares, Timing

Mask = NDArray[np.bool_]

# A bot with fewer matches than this always goes first.
NEW_UNTIL = 10
# After that, this share of the matches is built around provisional bots, while there are any.
_FOR_THE_PROVISIONAL = 0.75
# Of the other matches, the share that is built around the bot that has waited longest. The rest go to uncertain bots.
_BY_TURN = 0.5
# The share of rivals drawn from the whole pool. Meeting only near equals stretches the scale, and the intervals
# then hold the truth less often than they say.
_ANY_RIVAL = 0.4
# A rival is near if a match teaches this share of what the best match would. That is up to about 200 Elo away.
_NEAR = 0.72
# Under this many matches, a record is short, and its bot needs near rivals most.
_SHORT_RECORD = 100
_WEIGHT_OF_A_SHORT_RECORD = 3
# A bot that always loses stays uncertain for ever. It counts as at most four times as uncertain as one
# with as many even matches, whose variance is 4 / matches.
_MOST_DOUBT = 16
# To a newcomer, a rival whose rating has this variance is half as useful as one that is known exactly.
_WELL_KNOWN = (40 / ELO_PER_UNIT) ** 2


class _Opening(NamedTuple):
    """This is the size of the next table, and which bots may sit at it."""

    size: int
    available: Mask


class Matchmaker:
    """This pairs the bots of a pool, and learns from the results that it is told.

    Its arrays have one item for each bot of the pool, in the order that `set_pool` was given. A position is an index
    in those arrays.
    """

    def __init__(self, table_sizes: Sequence[int], dice: random.Random) -> None:
        self._table_sizes = table_sizes
        self._dice = dice
        self._guesses = Guesses()
        self._time_shares = TimeShares()
        self._pairings = 0
        self._last_paired: dict[str, int] = {}
        # The key is a bot, a table size and a seat.
        self._times_seated: Counter[tuple[str, int, int]] = Counter()
        self.set_pool([])

    def set_pool(self, pool: Sequence[str], owners: Mapping[str, str] | None = None) -> None:
        """Says which bots are in play, and forgets any needs. Two bots of one owner never share a table."""
        self._names = list(pool)
        self._position = {name: position for position, name in enumerate(pool)}
        self._pool = self._guesses.indices(pool)
        self._time_shares.set_pool(self._pool)
        self._owner_ids = _owner_ids(pool, owners or {})
        owner_count = len(set(self._owner_ids.tolist()))
        self._sizes = [size for size in self._table_sizes if size <= owner_count]
        self._waiting_since = np.array([self._last_paired.get(name, 0) for name in pool], int)
        self._unfinished = np.zeros(len(pool), int)
        self._needs = np.zeros(len(pool), int)

    @property
    def can_pair(self) -> bool:
        """Says whether the pool has enough owners to fill a table."""
        return bool(self._sizes)

    def set_needs(self, needs: Mapping[str, int]) -> None:
        """Puts these bots before all others, until each has been given so many more matches."""
        self._needs = np.array([needs.get(name, 0) for name in self._names], int)

    @property
    def has_needs(self) -> bool:
        return bool((self._needs > 0).any())

    def adopt(self, standings: Sequence[Standing]) -> None:
        """Replaces the running guesses by a full fit."""
        self._guesses.adopt(standings)

    def recall(self, finishes: Iterable[Finish]) -> None:
        """Takes in who sat where in the latest matches of an earlier run."""
        for finish in finishes:
            self._note_seats([bot for bot, _ in finish])

    def recall_times(self, seconds: Mapping[str, float]) -> None:
        """Takes in how long each bot took for a match in an earlier run."""
        bots = self._guesses.indices(list(seconds))
        self._time_shares.recall(bots, np.array(list(seconds.values())))

    def record(self, finish: Finish, timing: Timing | None = None) -> None:
        """Takes in a result. Without a timing, the match counts against nobody's share of the machine."""
        self._guesses.record(finish)
        table = [bot for bot, _ in finish]
        if timing:
            self._note_end(table)
            self._time_shares.finished(self._guesses.indices(table), timing)
        else:
            self.abandon(table)

    def abandon(self, table: Sequence[str]) -> None:
        """Takes in that the match of these bots will have no result."""
        self._note_end(table)
        self._time_shares.abandoned(self._guesses.indices(table))

    def pair(self, around: str | None = None) -> list[str]:
        """Returns the bots of the next match, in seat order. The bot named by `around` is one of them."""
        pool = self._guesses.bots.take(self._pool)
        pool["matches"] += self._unfinished
        rests_left = np.where(self._needs > 0, 0, self._time_shares.rests_left())
        size, available = self._next_opening(rests_left)
        first = self._position[around] if around else self._first_bot(pool, available)
        table = [first]
        while len(table) < size:
            table.append(self._rival(table, size, pool, available))
        self._unfinished[table] += 1
        self._needs[table] -= 1
        self._time_shares.started(self._pool[table])
        seated = self._balanced_seats([self._names[position] for position in table])
        self._note_seats(seated)
        return seated

    def _next_opening(self, rests_left: Floats) -> _Opening:
        """Chooses a size that the rested bots can fill. If they can fill none, those with least rest left play too."""
        available = rests_left == 0
        if available.all():
            return _Opening(self._dice.choice(self._sizes), available)
        owners = set(self._owner_ids[available].tolist())
        smallest_size = min(self._sizes)
        if len(owners) < smallest_size:
            for position in rests_left.argsort(kind="stable"):
                owner = self._owner_ids[position]
                if len(owners) < smallest_size and owner not in owners:
                    owners.add(owner)
                    available[position] = True
        sizes = [size for size in self._sizes if size <= len(owners)]
        return _Opening(self._dice.choice(sizes), available)

    def _first_bot(self, pool: GuessArray, available: Mask) -> int:
        """Chooses the position of the bot that the match is built around."""
        if self.has_needs:
            return int(self._needs.argmax())
        provisional = available & ~pool["placed"]
        if provisional.any():
            newest = _least(pool["matches"], provisional)
            if pool["matches"][newest] < NEW_UNTIL or self._dice.random() < _FOR_THE_PROVISIONAL:
                return newest
        if self._dice.random() < _BY_TURN:
            return _least(self._waiting_since, available)
        most_variance = _MOST_DOUBT / np.maximum(1, pool["matches"])
        return self._draw(available * np.minimum(pool["variance"], most_variance))

    def _rival(self, table: list[int], size: int, pool: GuessArray, available: Mask) -> int:
        """Chooses the position of one more bot for this table, by narrowing the candidates step by step."""
        first = pool[table[0]]
        candidates = available.copy()
        for seated in table:
            candidates &= self._owner_ids != self._owner_ids[seated]
        candidates = self._narrowed_for_links(candidates, table, size, pool)
        candidates = _narrowed(candidates, self._needs > 0)
        if self._dice.random() < _share_of_near_rivals(first, pool):
            candidates = _near(first["strength"], pool, candidates)
        if first["placed"] or not pool["placed"][candidates].all():
            return self._draw(candidates.astype(float))
        # A newcomer among placed bots learns most from those whose ratings are best known.
        return self._draw(candidates / (pool["variance"] + _WELL_KNOWN))

    def _narrowed_for_links(self, candidates: Mask, table: list[int], size: int, pool: GuessArray) -> Mask:
        """Keeps the rivals that tie this table to the rest of the ladder."""
        placed = pool["placed"]
        first = pool[table[0]]
        provisional_seats = int((~placed[table]).sum())
        if provisional_seats >= size // 2:
            # Newcomers that meet only each other get ratings that say nothing about the bots that were there.
            # Yet one that is far from every placed bot learns little from them, so in time it meets others too.
            if first["matches"] < PLACED_MATCHES or first["placed"] or self._dice.random() < 0.5:
                candidates = _narrowed(candidates, placed)
        elif not first["placed"] and placed.any():
            # A large table has room for a second newcomer, which halves the time that a crowd of them takes.
            candidates = _narrowed(candidates, ~placed)
        if (pool["group"] == first["group"]).all():
            return candidates
        # No chain of matches links some of the bots yet, so a rival from another group is preferred.
        is_linked = np.isin(pool["group"], pool["group"][table])
        return _narrowed(candidates, ~is_linked)

    def _draw(self, weights: Floats) -> int:
        """Draws a position at random, with a chance in proportion to its weight."""
        totals = weights.cumsum()
        return int(np.searchsorted(totals, self._dice.random() * totals[-1], "right"))

    def _balanced_seats(self, bots: list[str]) -> list[str]:
        """Puts the bots in the seats that they have had least often at this size of table."""
        size = len(bots)
        self._dice.shuffle(bots)
        times_by_seat = {}
        for bot in bots:
            times_by_seat[bot] = [self._times_seated[bot, size, seat] for seat in range(size)]

        def repeats(order: tuple[str, ...]) -> int:
            return sum([times_by_seat[bot][seat] for seat, bot in enumerate(order)])

        return list(min(permutations(bots), key=repeats))

    def _note_seats(self, table: Sequence[str]) -> None:
        self._pairings += 1
        for seat, bot in enumerate(table):
            self._times_seated[bot, len(table), seat] += 1
            self._last_paired[bot] = self._pairings
            if bot in self._position:
                self._waiting_since[self._position[bot]] = self._pairings

    def _note_end(self, table: Sequence[str]) -> None:
        for bot in table:
            position = self._position.get(bot)
            if position is not None and self._unfinished[position]:
                self._unfinished[position] -= 1


def _owner_ids(pool: Sequence[str], owners: Mapping[str, str]) -> Ints:
    """Gives each bot a number, which it shares with the other bots of its owner and with no others."""
    ids: dict[str, int] = {}
    of_each_bot = []
    for bot in pool:
        # A bot without an owner gets a number of its own, even if an entrant has its name.
        key = f"entrant {owners[bot]}" if bot in owners else f"bot {bot}"
        of_each_bot.append(ids.setdefault(key, len(ids)))
    return np.array(of_each_bot, int)


def _share_of_near_rivals(first: np.void, pool: GuessArray) -> float:
    """Returns the chance that this bot's next rival should be one of about its own strength.

    Near rivals teach most. But they are chosen by ratings that are partly luck, and that stretches the scale. A
    settled ladder can bear that from one newcomer, and not from a crowd.
    """
    is_short = pool["matches"] < _SHORT_RECORD
    short_records = int(is_short.sum())
    long_records = len(pool) - short_records
    bearable = long_records / (long_records + _WEIGHT_OF_A_SHORT_RECORD * short_records)
    return bearable if first["matches"] < _SHORT_RECORD else bearable * (1 - _ANY_RIVAL)


def _near(strength: float, pool: GuessArray, candidates: Mask) -> Mask:
    """Keeps the candidates against which a match would teach nearly as much as against the nearest.

    All of them are to be equally likely. Were the very nearest preferred, lucky bots would meet lucky ones, and each
    would vouch for the other's luck.
    """
    above = chance(strength - pool["strength"])
    teaches = above * (1 - above)
    return np.asarray(candidates & (teaches >= _NEAR * teaches[candidates].max()))


def _narrowed(candidates: Mask, preferred: Mask) -> Mask:
    """Keeps the preferred candidates, or all of them if none is preferred."""
    both = candidates & preferred
    return both if both.any() else candidates


def _least(values: Ints, among: Mask) -> int:
    """Returns the position of the least value, of those that `among` marks."""
    positions = np.flatnonzero(among)
    return int(positions[values[positions].argmin()])
