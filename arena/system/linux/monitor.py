"""Measures a whole process tree against its limits. It uses the standard library only, as the launcher imports it.

The kernel's own limits need root, or count what is merely reserved, which for a JVM or Node is gigabytes.
So this reads what is really in use, and the nearer the limit is, the more often it looks.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import os
import re
import time
from itertools import chain

from arena.system.launch import SHORTEST_REST, Launch, memory_excess, rest_between_looks
from arena.system.linux.procfs import ProcessTree, read_proc, thread_state, threads_of
from arena.system.linux.starting import BUBBLEWRAP_PROCESSES

# A bot may keep this many threads busy at once, or one for each core if that is more. It may pass that for a moment.
_MOST_BUSY = 8
_MOMENT = 1.0
# Only a newline begins a line. A process chooses its own name, which may hold a CR and then what looks like a line.
_NUMBERED_LINE = re.compile(rb"^(RssAnon|RssShmem|VmRSS|VmSwap|Threads|Pss_Anon|Pss_Shmem|SwapPss):\s*(\d+)", re.M)


def _numbers(pid: int, file: str, *needed: bytes) -> dict[bytes, int]:
    """Reads the numbered lines of a file under /proc/PID. Returns none unless it has one of those needed.

    A process whose first thread has ended shows its memory only under the others.
    """
    for place in chain([str(pid)], threads_of(pid)):
        lines = _NUMBERED_LINE.findall(read_proc(f"{place}/{file}"))
        numbers = {name: int(number) for name, number in lines}
        if any(name in numbers for name in needed):
            return numbers
    return {}


def kilobytes_in_use(pid: int) -> int | None:
    """The memory of one process. None if the process is gone, or the kernel does not tell."""
    status = _numbers(pid, "status", b"RssAnon", b"VmRSS")
    if not status:
        return None
    swapped = status.get(b"VmSwap", 0)
    if b"RssAnon" in status:
        # This leaves out program files, which the kernel shares and can drop.
        return status[b"RssAnon"] + status.get(b"RssShmem", 0) + swapped
    # Some kernels give only the total, with program files in it.
    return status[b"VmRSS"] + swapped


def _kilobytes_of_its_share(pid: int, otherwise: int) -> int:
    """The same, but a page that processes share after a fork is divided among them. This is slower to read."""
    shares = _numbers(pid, "smaps_rollup", b"Pss_Anon")
    if not shares:
        return otherwise
    return shares[b"Pss_Anon"] + shares.get(b"Pss_Shmem", 0) + shares.get(b"SwapPss", 0)


def _count_threads(pid: int) -> int:
    return _numbers(pid, "status", b"Threads").get(b"Threads") or len(list(threads_of(pid)))


def _count_busy_threads(pids: set[int]) -> int:
    return sum(thread_state(thread) == b"R" for pid in pids for thread in threads_of(pid))


class Monitor:
    """Watches the processes at and below `root`. Call `excess` again after `rest` seconds."""

    def __init__(self, root: int, launch: Launch, *, is_supervisor: bool = False) -> None:
        """The root is either a bot's supervisor, which is not counted, or a build, which may use every core."""
        self._tree = ProcessTree(root)
        self._launch = launch
        self._left_out = {root} if is_supervisor else set()
        self._limits_busy_threads = is_supervisor
        self._most_busy = max(_MOST_BUSY, len(os.sched_getaffinity(0)))
        # When it last had no more than that many busy.
        self._calm_at = time.monotonic()
        self.rest = SHORTEST_REST

    def excess(self) -> str | None:
        """Says what the bot has done, if it is over a limit."""
        launch = self._launch
        members = self._tree.members() - self._left_out
        used = self._megabytes(members)
        over_memory = memory_excess(launch, used)
        if over_memory:
            return over_memory
        threads = sum(map(_count_threads, members)) if launch.processes else 0
        if threads > launch.processes + BUBBLEWRAP_PROCESSES:
            return f"ran more processes and threads than the limit of {launch.processes}"
        busy = self._busy_for_too_long(members, threads) if self._limits_busy_threads else 0
        if busy:
            return f"kept {busy} threads busy at once, over the limit of {self._most_busy}"
        self.rest = rest_between_looks(launch, used)
        return None

    def _megabytes(self, members: set[int]) -> float:
        """The quick count may hold shared pages twice, so the slow one decides whenever that is over the limit."""
        sizes = {pid: kilobytes_in_use(pid) or 0 for pid in members}
        used = sum(sizes.values()) / 1024
        if self._launch.memory and used > self._launch.memory:
            return sum(_kilobytes_of_its_share(pid, size) for pid, size in sizes.items()) / 1024
        return used

    def _busy_for_too_long(self, members: set[int], threads: int) -> int:
        """Returns how many threads are busy, if that has been too many for more than a moment, and otherwise 0.

        A rival's clock allows for some waiting for a core, but not for an endless crowd.
        """
        now = time.monotonic()
        has_many = threads > self._most_busy
        # Reading every thread is slow, so it is not done at each look.
        if has_many and now < self._calm_at + _MOMENT / 4:
            return 0
        busy = _count_busy_threads(members) if has_many else 0
        if busy <= self._most_busy:
            self._calm_at = now
        return busy if now > self._calm_at + _MOMENT else 0
