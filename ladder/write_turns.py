"""This module makes the writers of one database take turns, where SQLite's own locks are not enough.

Before 3.51.3, SQLite can lose a commit if one connection restarts the write-ahead log just as another begins a
checkpoint. Our checkpoints all happen within a commit, so a lock around each transaction keeps the two apart.

The lock is a transaction on a second database, which stays empty. That works alike on every system.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MENDED_IN = (3, 51, 3)
# SQLite's own waiting sleeps for up to 100 ms, in which a running ladder would always take the lock again.
_TRY_EVERY = 0.001


class WriteTurns:
    """The lock of one database. Its file is made at the first turn, so a reader never needs it."""

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{os.path.realpath(database)}-turn")
        self._lock: sqlite3.Connection | None = None

    @contextmanager
    def turn(self, seconds: float) -> Iterator[None]:
        """Keeps other writers out during the block. Raises SQLite's "database is locked" after waiting that long."""
        if sqlite3.sqlite_version_info >= _MENDED_IN:
            yield
            return
        lock = self._take(time.monotonic() + seconds)
        try:
            yield
        finally:
            lock.rollback()

    def _take(self, deadline: float) -> sqlite3.Connection:
        while True:
            try:
                self._lock = self._lock or self._connect()
                self._lock.execute("BEGIN IMMEDIATE")
                return self._lock
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
            time.sleep(_TRY_EVERY)

    def _connect(self) -> sqlite3.Connection:
        lock = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        try:
            # Nothing is ever committed, so no journal need touch the disk.
            lock.execute("PRAGMA journal_mode = MEMORY")
        except BaseException:
            lock.close()
            raise
        return lock

    def close(self) -> None:
        if self._lock:
            self._lock.close()
