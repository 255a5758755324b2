"""The locks of `locks.py` on Linux and macOS, where `flock` can lock a folder as well as a file."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

assert sys.platform != "win32" or not TYPE_CHECKING


@dataclass(frozen=True)
class UnixLock:
    """An open descriptor with an `flock` on it."""

    descriptor: int
    # A file that exists only to be locked.
    file_to_remove: Path | None = None

    def release(self) -> None:
        if self.file_to_remove:
            with suppress(OSError):
                self.file_to_remove.unlink()
        os.close(self.descriptor)


def _try_flock(descriptor: int, *, shared: bool) -> bool:
    import fcntl

    try:
        fcntl.flock(descriptor, fcntl.LOCK_NB | (fcntl.LOCK_SH if shared else fcntl.LOCK_EX))
    except BlockingIOError:
        return False
    return True


def is_locked(path: Path) -> bool:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except OSError:
        return False
    try:
        return not _try_flock(descriptor, shared=True)
    finally:
        os.close(descriptor)


def _open_and_lock(path: Path, flags: int) -> int | None:
    """Returns the locked descriptor, or None if another process holds the lock."""
    descriptor = os.open(path, flags, 0o600)
    try:
        while not _try_flock(descriptor, shared=False):
            if is_locked(path):
                os.close(descriptor)
                return None
            # Another process was only asking `is_locked`.
            time.sleep(0.001)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


def take_lock(path: Path) -> UnixLock | None:
    descriptor = _open_and_lock(path, os.O_RDONLY)
    return None if descriptor is None else UnixLock(descriptor)


def take_lock_file(path: Path) -> UnixLock | None:
    while (descriptor := _open_and_lock(path, os.O_RDWR | os.O_CREAT)) is not None:
        # The last holder may have removed the file between our opening and locking it.
        if os.fstat(descriptor).st_nlink:
            return UnixLock(descriptor, file_to_remove=path)
        os.close(descriptor)
    return None
