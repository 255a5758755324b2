"""Reads what Linux's scheduler did with a bot: how long it ran, and how long it waited for a core."""

from arena.system.linux.procfs import ProcessTree, read_proc, thread_state, threads_of, ticks_used
from arena.system.readings import CpuTimes, Reading


def scheduler_times(thread: str) -> CpuTimes | None:
    """The times of one thread. A kernel that does not count them has no such file, or has zeros in it."""
    nanoseconds = [int(word) for word in read_proc(f"{thread}/schedstat").split()]
    if not any(nanoseconds):
        return None
    return CpuTimes(nanoseconds[0] / 1e9, nanoseconds[1] / 1e9)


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
