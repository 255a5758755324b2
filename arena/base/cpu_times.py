"""What the scheduler did with a bot: how long it ran, and how long it waited for a core."""

import os
from dataclasses import dataclass, field

from arena.base.procfs import Family, read_proc, stat_fields, threads_of

_TICK = 1 / os.sysconf("SC_CLK_TCK")


def scheduler_times(thread: str) -> tuple[float, float] | None:
    """Seconds run and seconds waited. A kernel that does not count them has no such file, or has zeros in it."""
    numbers = [int(word) for word in read_proc(f"{thread}/schedstat").split()]
    return (numbers[0] / 1e9, numbers[1] / 1e9) if any(numbers) else None


@dataclass
class Reading:
    # For each thread: the seconds it has run, and the seconds it has waited to.
    threads: dict[str, tuple[float, float]] = field(default_factory=dict)
    # Coarse, but it includes threads and children that have ended.
    ticks: int = 0
    # The letters of /proc/PID/stat: R runs or wants to, D waits for a disk, S sleeps, T is stopped.
    states: set[bytes] = field(default_factory=set)

    def since(self, earlier: "Reading") -> tuple[float, float]:
        """Seconds run and seconds waited."""
        ran = waited = 0.0
        for thread, (run_total, wait_total) in self.threads.items():
            run_before, wait_before = earlier.threads.get(thread, (0.0, 0.0))
            ran += run_total - run_before
            waited += wait_total - wait_before
        return max(ran, (self.ticks - earlier.ticks - 2) * _TICK), waited

    @property
    def counts_waits(self) -> bool:
        return bool(self.threads)

    @property
    def wants_to_run(self) -> bool:
        return not self.states.isdisjoint({b"R", b"D"})


class CpuMeter:
    """Covers a bot's keeper and all below it, so a bot behind a shell wrapper counts the same."""

    def __init__(self, keeper: int) -> None:
        self._family = Family(keeper)

    def read(self) -> Reading:
        reading = Reading()
        for pid in self._family.members():
            reading.ticks += sum(map(int, stat_fields(str(pid))[11:15]))
            for thread in threads_of(pid):
                # The state comes first: a thread seen asleep has had all of its waiting counted.
                reading.states.update(stat_fields(thread)[:1])
                if times := scheduler_times(thread):
                    reading.threads[thread] = times
        return reading
