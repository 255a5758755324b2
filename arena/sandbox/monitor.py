"""Measures a whole process tree against its limits. The standard library only: the launcher imports this.

The kernel's own limits need root or count what is merely reserved, which for a JVM or Node is gigabytes.
So this reads what is really in use, the more often the nearer the limit is.
"""

import os
import re
import time
from itertools import chain

from arena.base.procfs import Family, read_proc, stat_fields, threads_of
from arena.sandbox.starting import Order

# MB a second that a program can fill, at the very most.
_FASTEST_GROWTH = 4000
_MOST_BUSY, _HOGGING_SECONDS = 8, 1.0
_SHORTEST_REST, _LONGEST_REST = 0.01, 0.1
# Only a newline begins a line. A process chooses its own name, which may hold a CR and then what looks like a line.
_NUMBERED_LINE = re.compile(rb"^(RssAnon|RssShmem|VmRSS|VmSwap|Threads|Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.M)


def _numbers(pid: int, file: str, *needed: bytes) -> dict[bytes, int]:
    """The numbered lines of the file, if it has one of those needed.

    A process whose first thread has ended shows its memory only under the others.
    """
    for place in chain([str(pid)], threads_of(pid)):
        numbers = {name: int(number) for name, number in _NUMBERED_LINE.findall(read_proc(f"{place}/{file}"))}
        if any(name in numbers for name in needed):
            return numbers
    return {}


def kilobytes_held(pid: int) -> int | None:
    """None if the process is gone, or the kernel does not tell."""
    status = _numbers(pid, "status", b"RssAnon", b"VmRSS")
    swapped = status.get(b"VmSwap", 0)
    if b"RssAnon" in status:
        # Not program files, which the kernel shares and can drop.
        return status[b"RssAnon"] + status.get(b"RssShmem", 0) + swapped
    # Some kernels give only the total, with program files in it.
    return status[b"VmRSS"] + swapped if status else None


def _kilobytes_of_its_share(pid: int) -> int | None:
    """A page that processes share after a fork is divided among them. This is slower to read."""
    shares = _numbers(pid, "smaps_rollup", b"Pss_Anon")
    if not shares:
        return None
    return shares[b"Pss_Anon"] + shares.get(b"Pss_Shmem", 0) + shares.get(b"SwapPss", 0)


def _count_threads(pid: int) -> int:
    return _numbers(pid, "status", b"Threads").get(b"Threads") or len(list(threads_of(pid)))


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
        sizes = {pid: kilobytes_held(pid) or 0 for pid in members}
        used = sum(sizes.values()) / 1024
        if order.memory and used > order.memory:
            shares = {pid: _kilobytes_of_its_share(pid) for pid in members}
            used = sum(sizes[pid] if share is None else share for pid, share in shares.items()) / 1024
            if used > order.memory:
                return f"used {used:,.0f} MB of memory, over the limit of {order.memory:,} MB"
        threads = sum(map(_count_threads, members)) if order.processes else 0
        # Two of them are bubblewrap's.
        if threads > order.processes + 2:
            return f"ran more processes and threads than the limit of {order.processes}"
        if self._playing and (busy := self._hogging(members, threads)):
            return f"kept {busy} threads busy at once, over the limit of {self._most_busy}"
        room = (order.memory - used) / _FASTEST_GROWTH if order.memory else _LONGEST_REST
        self.rest = max(_SHORTEST_REST, min(_LONGEST_REST, room))
        return None
