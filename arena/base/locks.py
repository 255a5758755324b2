"""Locks between processes. The kernel drops a lock when its holder dies, so `kill -9` leaves none behind."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from arena.base.errors import ArenaError
from ladder.write_turns import try_lock


class InUse(ArenaError):
    """Another process holds the lock, and so is doing this job already."""


@contextmanager
def _opened(path: Path) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def is_locked(path: Path) -> bool:
    """Whether some process holds a lock on this folder or file. Asking changes nothing."""
    try:
        with _opened(path) as descriptor:
            return not try_lock(descriptor, fcntl.LOCK_SH)
    except OSError:
        return False


@contextmanager
def locked_folder(folder: Path, complaint: str) -> Iterator[None]:
    """Holds the folder's lock for the block. Raises `InUse` with the complaint if another process has it."""
    with _opened(folder) as descriptor:
        if not _take(folder, descriptor):
            raise InUse(complaint)
        yield


def _take(path: Path, descriptor: int) -> bool:
    while not try_lock(descriptor, fcntl.LOCK_EX):
        if is_locked(path):
            return False
        # Another process was only asking `is_locked`.
        time.sleep(0.001)
    return True


class LockFile:
    """A lock on a file of its own, which exists while the lock is held. It suits what is replaced at each save."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._path = path
        self._descriptor = descriptor

    @classmethod
    def take(cls, path: Path) -> Self | None:
        """Returns None if another process has the lock. Raises OSError if the folder cannot be written."""
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            try:
                taken = _take(path, descriptor)
            except OSError:
                os.close(descriptor)
                raise
            # The last holder may have removed the file between our opening and locking it.
            if taken and os.fstat(descriptor).st_nlink:
                return cls(path, descriptor)
            os.close(descriptor)
            if not taken:
                return None

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        os.close(self._descriptor)
