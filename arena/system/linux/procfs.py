"""Finds processes in Linux's /proc. It uses the standard library only, as the launcher imports it."""

import os
from collections.abc import Iterator
from contextlib import suppress

_CHUNK_BYTES = 4096
# Positions in `stat_fields`.
_STATE = 0
_PARENT = 1
_TICKS = slice(11, 15)


def read_proc(path: str) -> bytes:
    """Reads a file by its path under /proc. Returns nothing if the process is gone."""
    try:
        descriptor = os.open(f"/proc/{path}", os.O_RDONLY)
    except (FileNotFoundError, ProcessLookupError, PermissionError):
        return b""
    try:
        # A `status` lists every group of its user before the memory, so it can have any length.
        chunks = [os.read(descriptor, _CHUNK_BYTES)]
        while len(chunks[-1]) == _CHUNK_BYTES:
            chunks.append(os.read(descriptor, _CHUNK_BYTES))
        return b"".join(chunks)
    except (ProcessLookupError, PermissionError):
        return b""
    finally:
        os.close(descriptor)


def stat_fields(path: str) -> list[bytes]:
    """The fields of a `stat` file from the state on. The name before them may hold any character."""
    return read_proc(f"{path}/stat").rpartition(b")")[2].split()


def thread_state(thread: str) -> bytes:
    """One letter: R runs or wants to, D waits for a disk, S sleeps, T is stopped. Empty if the thread is gone."""
    fields = stat_fields(thread)
    return fields[_STATE] if fields else b""


def ticks_used(pid: int) -> int:
    """The CPU time of a process in clock ticks, with that of its threads and children that have ended."""
    return sum(map(int, stat_fields(str(pid))[_TICKS]))


def threads_of(pid: int) -> Iterator[str]:
    """Yields the path under /proc of each of its threads."""
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        for thread in os.listdir(f"/proc/{pid}/task"):
            yield f"{pid}/task/{thread}"


def _all_pids() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()}


def _parents_of(pids: set[int]) -> dict[int, int]:
    """The parent of each of those processes that still exists."""
    parents = {}
    for pid in pids:
        fields = stat_fields(str(pid))
        if fields:
            parents[pid] = int(fields[_PARENT])
    return parents


def own_children() -> list[int]:
    return [pid for pid, parent in _parents_of(_all_pids()).items() if parent == os.getpid()]


class ProcessTree:
    """A process and its descendants. Each look reads only the processes that are new since the last."""

    def __init__(self, root: int) -> None:
        self._members = {root}
        self._known: set[int] = set()

    def members(self) -> set[int]:
        """The ids of those that are alive now."""
        alive = _all_pids()
        newcomers = _parents_of(alive - self._known)
        self._known = alive
        self._members &= alive
        # One generation at a time, since a newcomer's parent may be a newcomer too.
        while True:
            children = {pid for pid, parent in newcomers.items() if parent in self._members}
            if children <= self._members:
                return self._members
            self._members |= children
