"""What differs between the systems' terminals: where a screen is drawn, and how the terminal's closing is noticed."""

import signal
import sys
from contextlib import AbstractContextManager
from typing import Protocol

if sys.platform == "win32":
    from arena.system.windows import console as _terminal
else:
    from arena.system import unix_terminal as _terminal


class Terminal(Protocol):
    """The terminal that this process runs in."""

    def has_closed(self, wait_seconds: float = 0) -> bool:
        """Whether the terminal is gone. It waits up to so long for that to happen."""

    def restore_settings(self) -> None:
        """Undoes a screen's changes to the terminal, for a screen that cannot do so itself."""

    def discard_output(self) -> None:
        """Keeps whatever is printed from here on from failing, now that the terminal has closed."""


def watched_terminal() -> AbstractContextManager[Terminal]:
    """Watches the terminal for the length of a block."""
    return _terminal.watched()


def signals_that_end_a_screen() -> list[signal.Signals]:
    """Ctrl-C is not among them, since a screen gets it as a key."""
    numbers = [signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    else:
        numbers.append(signal.SIGHUP)
    return numbers


def can_show_a_screen() -> bool:
    """Textual draws on stdout on Windows. Elsewhere it draws on stderr, so that stdout may be a pipe."""
    drawn_on = sys.stdout if sys.platform == "win32" else sys.stderr
    return sys.stdin.isatty() and drawn_on.isatty()
