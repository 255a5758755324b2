"""This module makes the writers of one database take turns, where SQLite's own locks are not enough.

Before 3.51.3, SQLite can lose a commit if one connection restarts the write-ahead log just as another begins a
checkpoint. Our checkpoints all happen within a commit, so a lock around each transaction keeps the two apart.
"""

import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MENDED_IN = (3, 51, 3)
_TRY_EVERY = 0.001


@contextmanager
def write_turn(database: Path, seconds: float) -> Iterator[None]:
    """Keeps other writers out during the block. Raises `TimeoutError` after waiting so many seconds for them."""
    # The log is the one file that SQLite itself never locks. Closing any other would drop SQLite's locks on it.
    log = Path(f"{os.path.realpath(database)}-wal")
    if sqlite3.sqlite_version_info >= _MENDED_IN or not log.exists():
        yield
        return
    deadline = time.monotonic() + seconds
    with log.open("rb") as lock:
        while not try_lock(lock.fileno(), fcntl.LOCK_EX):
            if time.monotonic() > deadline:
                raise TimeoutError
            time.sleep(_TRY_EVERY)
        yield


def try_lock(descriptor: int, kind: int) -> bool:
    """Takes an `flock` of that kind if that needs no waiting, and says whether it did."""
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
