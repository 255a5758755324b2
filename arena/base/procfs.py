"""Finds processes in /proc. The standard library only: the launcher imports this."""

import os
from collections.abc import Iterator
from contextlib import suppress

_CHUNK_BYTES = 4096


def read_proc(path: str) -> bytes:
    """Empty if the process is gone."""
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


def threads_of(pid: int) -> Iterator[str]:
    """Their paths under /proc."""
    with suppress(FileNotFoundError, ProcessLookupError, PermissionError):
        yield from (f"{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task"))


def all_pids() -> set[int]:
    return {int(name) for name in os.listdir("/proc") if name.isdigit()}


def parents_of(pids: set[int]) -> dict[int, int]:
    return {pid: int(fields[1]) for pid in pids if (fields := stat_fields(str(pid)))}


def own_children() -> list[int]:
    return [pid for pid, parent in parents_of(all_pids()).items() if parent == os.getpid()]


class Family:
    """A process and its descendants. Each look reads only the processes that are new since the last."""

    def __init__(self, root: int) -> None:
        self._members = {root}
        self._known: set[int] = set()

    def members(self) -> set[int]:
        alive = all_pids()
        newcomers = parents_of(alive - self._known)
        self._known = alive
        self._members &= alive
        while born := {pid for pid, parent in newcomers.items() if parent in self._members} - self._members:
            self._members |= born
        return self._members
