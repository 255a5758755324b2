"""Makes sure that a screen ends when its terminal closes, and on SIGTERM.

Textual draws from a thread. If a write fails there the thread dies, and if nobody reads it blocks. Either way its
queue fills, and the screen waits on that queue for ever, deaf to the signals that it would handle in its own loop.
"""

import io
import os
import select
import signal
import sys
import termios
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

# Seconds for the screen to close in good order, and then for the command to tidy up.
_TIME_TO_CLOSE = 4
_TIME_TO_FINISH = 20
_LOOK_EVERY_MS = 100


class _ForgivingOutput(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


class TerminalGuard:
    def __init__(self) -> None:
        # The screen polls this, since a signal handler may run in the middle of anything.
        self.must_stop = False
        self.screen_closed = False
        self._terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]
        self._settings = termios.tcgetattr(0) if 0 in self._terminals else None

    def on_signal(self, number: int, frame: object) -> None:
        self.must_stop = True

    def watch(self) -> None:
        """In a thread. A terminal can close without a SIGHUP, if the shell does not pass it on."""
        while not (self.must_stop or self.screen_closed):
            self.notice_hangup(_LOOK_EVERY_MS)
        if not self.must_stop:
            return
        deadline = time.monotonic() + _TIME_TO_CLOSE
        while not self.screen_closed and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY_MS / 1000)
        if self.screen_closed:
            time.sleep(_TIME_TO_FINISH)
        with suppress(termios.error):
            if self._settings:
                termios.tcsetattr(0, termios.TCSANOW, self._settings)
        # Our other processes see their lines close, and stop. A game is saved after every step.
        os._exit(1)

    def notice_hangup(self, wait_ms: int = 0) -> bool:
        poller = select.poll()
        for descriptor in self._terminals:
            poller.register(descriptor, select.POLLHUP)
        hung_up = bool(poller.poll(wait_ms))
        self.must_stop = self.must_stop or hung_up
        return hung_up

    def discard_output(self) -> None:
        """What the command prints next must not fail, or its tidying up would be cut short."""
        with open(os.devnull, "r+b") as nowhere:
            for descriptor in self._terminals:
                os.dup2(nowhere.fileno(), descriptor)


@contextmanager
def guarding_terminal() -> Iterator[TerminalGuard]:
    guard = TerminalGuard()
    handlers = {number: signal.signal(number, guard.on_signal) for number in (signal.SIGTERM, signal.SIGHUP)}
    # Textual draws on this stream.
    stderr = sys.__stderr__
    forgiving = io.TextIOWrapper(
        io.BufferedWriter(_ForgivingOutput(2, "w", closefd=False)), sys.stderr.encoding, "backslashreplace"
    )
    sys.__stderr__ = forgiving  # type: ignore[misc]
    threading.Thread(target=guard.watch, daemon=True).start()
    try:
        yield guard
    finally:
        sys.__stderr__ = stderr  # type: ignore[misc]
        if guard.notice_hangup():
            guard.discard_output()
        guard.screen_closed = True
        # A closing terminal may send a second SIGHUP, which must not cut the tidying up short.
        if not guard.must_stop:
            for number, handler in handlers.items():
                signal.signal(number, handler)
