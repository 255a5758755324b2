"""Measures a whole process tree against its limits. The standard library only: the launcher imports this.

The kernel's own limits need root or count what is merely reserved, which for a JVM or Node is gigabytes.
So this reads what is really in use, the more often the nearer the limit is.
"""

import os
import time
from itertools import chain

from arena.referee.family import Family, read_proc, stat_fields, threads_of
from arena.sandbox.starting import Order

# MB a second that a program can fill, at the very most.
_FASTEST_GROWTH = 4000
_MOST_BUSY, _HOGGING_SECONDS = 8, 1.0
_SHORTEST_REST, _LONGEST_REST = 0.01, 0.1


def _total(pid: int, file: str, *names: bytes) -> int | None:
    """A process whose first thread has ended shows its memory only under the others."""
    for place in chain([str(pid)], threads_of(pid)):
        if numbers := [
            int(line.split()[1]) for line in read_proc(f"{place}/{file}").splitlines() if line.startswith(names)
        ]:
            return sum(numbers)
    return None


class Gauge:
    def __init__(self, root: int, order: Order, *, keeper: bool = False) -> None:
        """The root is a bot's `keeper`, which is not counted, or else a build, which may use every core."""
        self._family, self._order = Family(root), order
        self._left_out = {root} if keeper else set()
        self._playing, self._calm_at = keeper, time.monotonic()
        self._most_busy = max(_MOST_BUSY, len(os.sched_getaffinity(0)))
        # Seconds until the next look is due.
        self.rest = _SHORTEST_REST

    def _hogging(self, members: set[int], threads: int) -> int:
        """A rival's clock allows for some waiting, but not for an endless crowd."""
        now, many = time.monotonic(), threads > self._most_busy
        if many and now < self._calm_at + _HOGGING_SECONDS / 4:
            return 0
        busy = sum(stat_fields(each)[:1] == [b"R"] for pid in members for each in threads_of(pid)) if many else 0
        if busy <= self._most_busy:
            self._calm_at = now
        return busy if now > self._calm_at + _HOGGING_SECONDS else 0

    def excess(self) -> str | None:
        """What it has done, if it is over a limit."""
        order, members = self._order, self._family.members() - self._left_out
        # Not program files, which the kernel shares and can drop.
        sizes = {pid: _total(pid, "status", b"RssAnon:", b"RssShmem:", b"VmSwap:") or 0 for pid in members}
        used = sum(sizes.values()) / 1024
        if order.memory and used > order.memory:
            # After a fork, pages are shared. Counting them once is slower, so it is done only now.
            shares = (_total(pid, "smaps_rollup", b"Pss_Anon:", b"Pss_Shmem:") for pid in members)
            swapped = sum(_total(pid, "smaps_rollup", b"SwapPss:") or 0 for pid in members)
            used = (
                swapped + sum(sizes[pid] if kb is None else kb for pid, kb in zip(members, shares, strict=True))
            ) / 1024
            if used > order.memory:
                return f"used {used:,.0f} MB of memory, over the limit of {order.memory:,} MB"
        threads = sum(_total(pid, "status", b"Threads:") or 0 for pid in members) if order.processes else 0
        # Two of them are bubblewrap's.
        if threads > order.processes + 2:
            return f"ran more processes and threads than the limit of {order.processes}"
        if self._playing and (busy := self._hogging(members, threads)):
            return f"kept {busy} threads busy at once, over the limit of {self._most_busy}"
        room = (order.memory - used) / _FASTEST_GROWTH if order.memory else _LONGEST_REST
        self.rest = max(_SHORTEST_REST, min(_LONGEST_REST, room))
        return None
