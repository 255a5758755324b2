"""Marks a saved game as open. The kernel lets go of the mark when its process ends, however it ends."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import Self


class GameLock:
    """On a file beside the game, since saving replaces the game's own file."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._path = path
        self._descriptor = descriptor

    @classmethod
    def take(cls, game: Path) -> Self | None:
        """None if another process has it. Raises OSError if the folder cannot be written."""
        path = game.with_suffix(".lock")
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except OSError as error:
                os.close(descriptor)
                if isinstance(error, BlockingIOError):
                    return None
                raise
            # The last holder may have removed the file between our opening and locking it.
            if os.fstat(descriptor).st_nlink:
                return cls(path, descriptor)
            os.close(descriptor)

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()
        os.close(self._descriptor)


def is_open(game: Path) -> bool:
    with suppress(OSError), game.with_suffix(".lock").open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False
