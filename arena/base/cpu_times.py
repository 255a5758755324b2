"""What Linux's scheduler did with a bot: how long it ran, and how long it waited for a core."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.base.procfs import ProcessTree, read_proc, thread_state, threads_of, ticks_used

_TICK = 1 / os.sysconf("SC_CLK_TCK")
# A difference of two counts of ticks may be too high by this many, through rounding.
_TICKS_OF_DOUBT = 2


class CpuTimes(NamedTuple):
    """Seconds on a core, and seconds in the queue for one."""

    ran: float = 0.0
    waited: float = 0.0


def scheduler_times(thread: str) -> CpuTimes | None:
    """The times of one thread. A kernel that does not count them has no such file, or has zeros in it."""
    nanoseconds = [int(word) for word in read_proc(f"{thread}/schedstat").split()]
    if not any(nanoseconds):
        return None
    return CpuTimes(nanoseconds[0] / 1e9, nanoseconds[1] / 1e9)


@dataclass
class Reading:
    """The state of all a bot's threads at one moment."""

    threads: dict[str, CpuTimes] = field(default_factory=dict)
    # Coarse, but it includes threads and children that have ended.
    ticks: int = 0
    # The letters of `procfs.thread_state`.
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
        """Whether a signal or a debugger has stopped some thread."""
        return not self.states.isdisjoint({b"T", b"t"})


class CpuMeter:
    """Reads a bot's supervisor and all below it, so that a bot behind a shell wrapper counts the same."""

    def __init__(self, supervisor: int) -> None:
        self._tree = ProcessTree(supervisor)

    def read(self) -> Reading:
        reading = Reading()
        for pid in self._tree.members():
            reading.ticks += ticks_used(pid)
            for thread in threads_of(pid):
                # The state comes first: a thread seen asleep has had all of its waiting counted.
                reading.states.add(thread_state(thread))
                times = scheduler_times(thread)
                if times:
                    reading.threads[thread] = times
        return reading
