"""One run and one server for a ladder. The kernel drops a lock when its holder dies, so `kill -9` leaves nothing."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.base.errors import ArenaError
from ladder.write_turns import try_lock


class InUse(ArenaError):
    """Another process is doing this job for the ladder."""


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def is_held(folder: Path) -> bool:
    if not folder.is_dir():
        return False
    with _opened(folder) as descriptor:
        return not try_lock(descriptor, fcntl.LOCK_SH)


@contextmanager
def held_alone(folder: Path, complaint: str) -> Iterator[None]:
    with _opened(folder) as descriptor:
        while not try_lock(descriptor, fcntl.LOCK_EX):
            if is_held(folder):
                raise InUse(complaint)
            # Another process was only asking `is_held`.
            time.sleep(0.001)
        yield
