"""The terminal of `terminals.py` on Windows.

When its window closes, Windows calls a handler in each process, and ends the process as soon as that returns, or after
five seconds. Our handler takes all of that time, so that the screen can close and the command can tidy up.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from arena.system.windows.api import kernel32

# The window closes, the user logs off, or the system shuts down.
_CLOSING_EVENTS = (2, 5, 6)
_SECONDS_THAT_WINDOWS_ALLOWS = 5

_closing = threading.Event()


def _on_console_event(event: int) -> bool:
    """Returns False for Ctrl-C and Ctrl-Break, which then reach Python as signals."""
    if event not in _CLOSING_EVENTS:
        return False
    _closing.set()
    time.sleep(_SECONDS_THAT_WINDOWS_ALLOWS)
    return True


@cache
def _handler() -> object:
    """It is kept for ever, since Windows may be calling it at any moment."""
    return ctypes.WINFUNCTYPE(ctypes.c_int32, ctypes.c_uint32)(_on_console_event)


class Console:
    """The console window that this process runs in."""

    def has_closed(self, wait_seconds: float = 0) -> bool:
        return _closing.wait(wait_seconds)

    def restore_settings(self) -> None:
        """There is nothing to do, since Windows' shells set the console's modes at each prompt."""

    def discard_output(self) -> None:
        """There is nothing to do, since the console takes output until its last process has ended."""


@contextmanager
def watched() -> Iterator[Console]:
    # If Windows refuses the handler, a closing window ends the process at once, and its children stop by themselves.
    kernel32().SetConsoleCtrlHandler(_handler(), True)
    try:
        yield Console()
    finally:
        # Removing a handler waits until no handler is running.
        if not _closing.is_set():
            kernel32().SetConsoleCtrlHandler(_handler(), False)
