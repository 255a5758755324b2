"""Times one request, and charges the bot for its own time only.

Two things are not the bot's time. One is time in which the referee was not looking: a pipe does not say
when a reply arrived. The other is time in which the bot was ready to run and the machine gave it no core,
which only Linux can tell.
"""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

from arena.system.readings import Reading

# A slow bot's pipe is looked at this often, in seconds.
TICK = 0.01
# A longer gap between two looks means that the referee was held up.
_HELD_UP = 2 * TICK
# Most replies come sooner than this, and cost no reading of /proc.
_METER_AFTER = 0.001
# A starved bot gets at least this much more, or as much again as it was allowed. Then the match must go on.
_MOST_CREDIT = 5.0


class _Baseline(NamedTuple):
    """The first reading of the bot's CPU times for a request, and how long the request had been watched by then."""

    watched: float
    reading: Reading


class Stopwatch:
    """The clock of one bot. `meter` reads the bot's CPU times, which is done only for a slow reply."""

    def __init__(self, meter: Callable[[], Reading], now: Callable[[], float] = perf_counter) -> None:
        # `now` is not `monotonic`, which on Windows moves only every 15.6 ms before Python 3.13.
        self._meter = meter
        self.now = now
        self.start(0.0, 0.0)

    def start(self, free: float, allowed: float) -> None:
        """Starts to time a request. Beyond `free` seconds the bot pays from its bank, and at `allowed` it is out."""
        self._free = free
        self.allowed = allowed
        self._watched = 0.0
        self._baseline: _Baseline | None = None
        self._last_look = self.now()

    def next_look_in(self) -> float:
        """The seconds until `ran_out` should be called again."""
        left = self.allowed - self._watched
        return min(TICK, left) if left > 0 else TICK / 4

    def ran_out(self, silent_at: float, flooding: bool = False) -> bool:
        """Notes that there was no reply at `silent_at`, and says whether the bot is out of time.

        `silent_at` must be taken before the pipe is read.
        """
        gap = silent_at - self._last_look
        self._last_look = silent_at
        self._watched += gap if gap <= _HELD_UP else TICK
        if self._baseline is None and self._watched >= min(_METER_AFTER, self.allowed):
            self._baseline = _Baseline(self._watched, self._meter())
        if self._watched < self.allowed:
            return False
        # A flood keeps the referee on the core that its sender waits for. That earns no credit.
        if flooding or self._watched >= self.allowed + max(_MOST_CREDIT, self.allowed):
            return True
        return self._own_time(answered=False) >= self.allowed

    def stop(self) -> float:
        """The seconds to charge for a reply that is here now."""
        gap = self.now() - self._last_look
        if gap <= _HELD_UP:
            self._watched += gap
        return self._watched if self._watched <= self._free else self._own_time(answered=True)

    def _own_time(self, answered: bool) -> float:
        """The time so far, less what the bot spent waiting for a core."""
        if self._baseline is None:
            return min(self._watched, self._free)
        before, baseline = self._baseline
        reading = self._meter()
        ran, waited = reading.since(baseline)
        watched = self._watched - before
        # The kernel counts a wait only when it ends, so a bot that is still waiting pays for what it ran.
        still_waiting = reading.wants_to_run and not answered
        # Where it counts no waits, a reply may have been held up for any part of the time that the bot did not run.
        may_have_waited = answered and not reading.counts_waits
        own = ran if still_waiting or may_have_waited else max(ran, watched - waited)
        # The meter cannot say whose time came before the baseline, so little of that is charged.
        return min(before, _METER_AFTER) + min(watched, own)
