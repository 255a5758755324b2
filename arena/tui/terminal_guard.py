"""Makes sure that a screen ends when its terminal closes, and on a signal that means "stop".

Textual draws from a thread. If a write fails there the thread dies, and if nobody reads it blocks. Either way its
queue fills, and the screen waits on that queue for ever. It then cannot act on a signal in its own loop.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from arena.system.terminals import Terminal, signals_that_end_a_screen, watched_terminal

# The time for the screen to close in good order, and then for the command to tidy up.
_SECONDS_TO_CLOSE = 4
_SECONDS_TO_FINISH = 20
_LOOK_EVERY = 0.1


class TerminalGuard:
    """Tells the screen when it must stop, and ends the whole process if the screen does not."""

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        # The screen polls this, since a signal handler may run in the middle of anything.
        self.must_stop = False
        self.screen_closed = False

    def on_signal(self, number: int, frame: object) -> None:
        self.must_stop = True

    def notice_hangup(self, wait_seconds: float = 0) -> bool:
        """Returns whether the terminal has closed, in which case the screen must stop."""
        has_closed = self._terminal.has_closed(wait_seconds)
        if has_closed:
            self.must_stop = True
        return has_closed

    def keep_watching(self) -> None:
        """Runs in a thread, until the screen has closed by itself or the process has ended."""
        while not (self.must_stop or self.screen_closed):
            self.notice_hangup(_LOOK_EVERY)
        if self.must_stop:
            self._end_process_if_stuck()

    def _end_process_if_stuck(self) -> None:
        """If all goes well, the process ends during one of the two waits, and this thread with it."""
        deadline = time.monotonic() + _SECONDS_TO_CLOSE
        while not self.screen_closed and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY)
        if self.screen_closed:
            time.sleep(_SECONDS_TO_FINISH)
        self._terminal.restore_settings()
        # Our other processes see their connections close, and stop. A game is saved after every step.
        os._exit(1)


@contextmanager
def guarding_terminal() -> Iterator[TerminalGuard]:
    """Guards the screen that runs in the block."""
    with watched_terminal() as terminal:
        guard = TerminalGuard(terminal)
        old_handlers = {number: signal.signal(number, guard.on_signal) for number in signals_that_end_a_screen()}
        threading.Thread(target=guard.keep_watching, daemon=True).start()
        try:
            yield guard
        finally:
            if guard.notice_hangup():
                # A failure of what the command prints next would cut its tidying up short.
                terminal.discard_output()
            guard.screen_closed = True
            # A closing terminal may send a second SIGHUP, which must not cut the tidying up short either.
            if not guard.must_stop:
                for number, handler in old_handlers.items():
                    signal.signal(number, handler)
