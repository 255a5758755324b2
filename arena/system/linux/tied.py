"""Ties a command's life to ours, with Linux's `prctl`. It uses the standard library only, as a bare child runs it."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import ctypes
import os
import signal
from functools import cache

from arena.system.own_python import own_python

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


@cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def adopt_orphans() -> None:
    """Makes every descendant whose parent dies a child of this process, even one that called `setsid`."""
    _c_library().prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_when_parent_dies(number: int | None = None) -> None:
    """By default the signal is SIGKILL."""
    _c_library().prctl(_PR_SET_PDEATHSIG, number or signal.SIGKILL, 0, 0, 0)


def tied_to_us(argv: list[str], number: int) -> list[str]:
    """A command that runs `argv` in the same process, and gets the signal when the thread that started it ends.

    Asking for that between fork and exec would be quicker, but can deadlock in a process that has other threads.
    """
    return own_python(__name__, int(number), os.getpid(), *argv, bare=True)


def main() -> None:
    """Asks for the signal, checks that the parent has not died already, and becomes the command."""
    number, parent, *command = sys.argv[1:]
    signal_when_parent_dies(int(number))
    if os.getppid() != int(parent):
        sys.exit(1)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"Could not run {command[0]}: {error.strerror}")
