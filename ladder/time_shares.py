"""This module shares the machine by time used: after a long match, a slow bot rests while the others catch up.

All times are seconds of one job, so the shares are the same with any number of jobs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.bradley_terry import Floats, Ints

# A bot pays only for time beyond this many usual matches. So bots of like speed never rest.
_FREE_MATCHES = 2
# Each slow bot gets one bot's share of the machine. Together they get at least this, since they are often the best.
_LEAST_SHARE_OF_THE_SLOW = 0.2
# A bot may owe this much without resting, so that one slow start of its process costs it nothing.
_TOLERANCE = 1.0
# In a running average, the latest match has this weight.
_WEIGHT_OF_THE_LATEST = 0.2

_ACCOUNT = np.dtype(
    [
        # Its own time in a match, as a running average. NaN until its first match is over.
        ("usual", float),
        # How long the machine must work before the bot may play again.
        ("owed", float),
        # How many of its matches have started and not ended.
        ("in_play", int),
    ]
)


class Timing(NamedTuple):
    """This says how long a match held its job, and how much of that each seat took for itself."""

    seconds: float
    seats: Sequence[float]


class TimeShares:
    """This keeps an account of the time that each bot has used. A bot is known by its index."""

    def __init__(self) -> None:
        self._accounts = np.zeros(0, _ACCOUNT)
        self._pool: Ints = np.zeros(0, int)
        # The referee's own part of a match, as a running average.
        self._overhead = 0.0
        self._free_seconds = np.inf
        self._share = 1.0

    def set_pool(self, pool: Ints) -> None:
        self._make_room(pool)
        self._pool = pool
        self._update_allowances()

    def rests_left(self) -> Floats:
        """Says for each bot of the pool how long it should still rest. One at 0 may play."""
        accounts = self._accounts.take(self._pool)
        owed = accounts["owed"] + self._expected_rests(accounts)
        # Until its speed is known, a bot sits at one table at a time. Or a slow one would fill every job at once.
        untried = np.isnan(accounts["usual"]) & np.isfinite(self._free_seconds)
        return np.asarray(np.maximum(0, owed - _TOLERANCE) + untried * accounts["in_play"])

    def started(self, table: Ints) -> None:
        self._accounts["in_play"][table] += 1

    def abandoned(self, table: Ints) -> None:
        """Takes in that the match of these bots is over, without charging them for it."""
        self._make_room(table)
        self._accounts["in_play"][table] = np.maximum(0, self._accounts["in_play"][table] - 1)

    def finished(self, table: Ints, timing: Timing) -> None:
        """Charges these bots for their match, and counts its time toward every bot's rest."""
        self.abandoned(table)
        used = np.array(timing.seats)
        overhead = max(0.0, timing.seconds - used.sum())
        self._overhead += _WEIGHT_OF_THE_LATEST * (overhead - self._overhead)
        self.recall(table, used)
        accounts = self._accounts
        # A bot that had to play though it owed time, for want of others, is forgiven that.
        accounts["owed"][table] = np.minimum(accounts["owed"][table], _TOLERANCE) + self._rests_after(used)
        # Time cannot be saved up, except toward matches that are already in play.
        accounts["owed"] = np.maximum(accounts["owed"] - timing.seconds, -self._expected_rests(accounts))

    def recall(self, table: Ints, used: Floats) -> None:
        """Takes in how long these bots took, without charging them."""
        self._make_room(table)
        before = self._accounts["usual"][table]
        averaged = before + _WEIGHT_OF_THE_LATEST * (used - before)
        self._accounts["usual"][table] = np.where(np.isnan(before), used, averaged)
        self._update_allowances()

    def _update_allowances(self) -> None:
        """Works out how long a bot may take for free, and what share of the machine a slow bot gets."""
        usual = self._accounts["usual"][self._pool]
        usual = np.sort(usual[~np.isnan(usual)])
        if len(usual):
            middle_bot = usual[(len(usual) - 1) // 2]
            self._free_seconds = _FREE_MATCHES * (middle_bot + self._overhead)
            slow_bots = max(1, int((usual > self._free_seconds).sum()))
            self._share = max(1 / len(self._pool), _LEAST_SHARE_OF_THE_SLOW / slow_bots)

    def _rests_after(self, used: Floats) -> Floats:
        """Returns the rest that each time costs, counted from the start of the match. An unknown time gives 0."""
        return np.asarray(np.fmax(0, used - self._free_seconds) / self._share)

    def _expected_rests(self, accounts: NDArray[np.void]) -> Floats:
        """Returns the rest that each bot's matches in play are likely to cost it."""
        return np.asarray(accounts["in_play"] * self._rests_after(accounts["usual"]))

    def _make_room(self, bots: Ints) -> None:
        """Opens an account for each of these bots that has none."""
        missing = int(bots.max(initial=-1)) + 1 - len(self._accounts)
        if missing > 0:
            added = np.zeros(missing, _ACCOUNT)
            added["usual"] = np.nan
            self._accounts = np.append(self._accounts, added)
