"""Locks between processes, each named by a path. The system drops a lock when its holder dies."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from arena.base.errors import ArenaError

if sys.platform == "win32":
    from arena.system.windows import named_locks as _locks
else:
    from arena.system import unix_locks as _locks

_TRY_EVERY = 0.05


class InUse(ArenaError):
    """Another process holds the lock, and so is doing this job already."""


class Lock(Protocol):
    """A lock that this process holds."""

    def release(self) -> None: ...


def is_locked(path: Path) -> bool:
    """Whether some process holds the lock of this folder or file. Asking changes nothing."""
    return _locks.is_locked(path)


def take_lock_file(path: Path) -> Lock | None:
    """Locks a name at which nothing else is kept, such as one beside a file that is replaced at each save.

    Returns None if another process has it. Raises OSError if the folder cannot be written.
    """
    return _locks.take_lock_file(path)


@contextmanager
def locked(path: Path, complaint: str) -> Iterator[None]:
    """Holds the lock of a folder or a file for the block. Raises `InUse` with the complaint if another has it."""
    lock = _locks.take_lock(path)
    if lock is None:
        raise InUse(complaint)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def locked_in_turn(path: Path) -> Iterator[None]:
    """Like `locked`, but it waits for as long as another process has the lock."""
    while (lock := _locks.take_lock(path)) is None:
        time.sleep(_TRY_EVERY)
    try:
        yield
    finally:
        lock.release()
