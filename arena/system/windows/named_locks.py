"""The locks of `locks.py` on Windows. Each is a named event of the kernel's, which exists while a process has it open.

A locked file would not do, since Windows cannot rename or remove a folder that holds an open file.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING

import ctypes
import hashlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from arena.system.windows.api import checked, kernel32

_ACCESS_DENIED = 5
_ALREADY_EXISTS = 183
_SYNCHRONIZE = 0x00100000
_TRIES = 5


@dataclass(frozen=True)
class NamedLock:
    """The handle of an event that this process has made."""

    handle: int

    def release(self) -> None:
        kernel32().CloseHandle(self.handle)


def _event_name(path: Path) -> str:
    """The same for every spelling of the path, and for every user of this machine."""
    spelling = os.path.normcase(os.path.realpath(path))
    return f"Global\\honey-arena-{hashlib.sha256(os.fsencode(spelling)).hexdigest()}"


def is_locked(path: Path) -> bool:
    handle = kernel32().OpenEventW(_SYNCHRONIZE, False, _event_name(path))
    if handle:
        kernel32().CloseHandle(handle)
        return True
    # Another user's event cannot be opened.
    return ctypes.get_last_error() == _ACCESS_DENIED


def take_lock(path: Path) -> NamedLock | None:
    """It tries a few times, since a process that is asking `is_locked` keeps a released event alive for a moment."""
    name = _event_name(path)
    for _ in range(_TRIES):
        handle = kernel32().CreateEventW(None, True, False, name)
        if ctypes.get_last_error() not in (_ALREADY_EXISTS, _ACCESS_DENIED):
            return NamedLock(checked(handle))
        if handle:
            kernel32().CloseHandle(handle)
        time.sleep(0.002)
    return None


def take_lock_file(path: Path) -> NamedLock | None:
    return take_lock(path)
