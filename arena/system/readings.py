"""What a system can tell about how a bot spends its time."""

from dataclasses import dataclass, field
from typing import NamedTuple

# Linux counts CPU time for programs in hundredths of a second, whatever its own timer does.
_TICK = 0.01
# A difference of two counts of ticks may be too high by this many, through rounding.
_TICKS_OF_DOUBT = 2


class CpuTimes(NamedTuple):
    """Seconds on a core, and seconds in the queue for one."""

    ran: float = 0.0
    waited: float = 0.0


@dataclass
class Reading:
    """The state of all a bot's threads at one moment, from which its clock leaves out time spent waiting for a core."""

    threads: dict[str, CpuTimes] = field(default_factory=dict)
    # Coarse, but it includes threads and children that have ended.
    ticks: int = 0
    # Linux's letter for each thread: R runs or wants to, D waits for a disk, S sleeps, T is stopped.
    states: set[bytes] = field(default_factory=set)

    def since(self, earlier: "Reading") -> CpuTimes:
        """The times of all threads together, between an earlier reading and this one."""
        ran = 0.0
        waited = 0.0
        for thread, (ran_now, waited_now) in self.threads.items():
            ran_before, waited_before = earlier.threads.get(thread, CpuTimes())
            ran += ran_now - ran_before
            waited += waited_now - waited_before
        ran_by_ticks = (self.ticks - earlier.ticks - _TICKS_OF_DOUBT) * _TICK
        return CpuTimes(max(ran, ran_by_ticks), waited)

    @property
    def counts_waits(self) -> bool:
        return bool(self.threads)

    @property
    def wants_to_run(self) -> bool:
        return not self.states.isdisjoint({b"R", b"D"})

    @property
    def is_stopped(self) -> bool:
        return not self.states.isdisjoint({b"T", b"t"})


# A bot that is never seen to wait for a core pays for all the time that passes, as on a wall clock.
NEVER_WAITED = Reading({"all": CpuTimes()})


class Activity(NamedTuple):
    """What a silent bot is doing, to explain its timeout."""

    # A signal or a debugger has stopped it.
    is_stopped: bool
    is_computing: bool
    # None if this system cannot tell.
    has_read_request: bool | None
