"""The terminal of `terminals.py` on Linux and macOS.

It can close without a SIGHUP, if the shell does not pass that on.
"""

import errno
import io
import os
import select
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from arena.system.which import is_portable

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

assert sys.platform != "win32" or not TYPE_CHECKING

_STDIN = 0
_STDOUT = 1
_STDERR = 2
_PROBE_EVERY = 0.1


class _ForgivingOutput(io.FileIO):
    """Takes a failed write for done, since the thread in which Textual draws would die of the error."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError:
            return memoryview(data).nbytes


class UnixTerminal:
    """Those of stdin, stdout and stderr that are a terminal, with the settings that it had at first."""

    def __init__(self) -> None:
        import termios

        self._descriptors = [descriptor for descriptor in (_STDIN, _STDOUT, _STDERR) if os.isatty(descriptor)]
        self._settings = termios.tcgetattr(_STDIN) if _STDIN in self._descriptors else None
        # macOS's `poll` does not work on a terminal.
        self.can_poll = not is_portable()
        self._refuses_writes = threading.Event()

    def has_closed(self, wait_seconds: float = 0) -> bool:
        if self.can_poll:
            poller = select.poll()
            for descriptor in self._descriptors:
                poller.register(descriptor, select.POLLHUP)
            return bool(poller.poll(1000 * wait_seconds))
        is_taken_away = not all(map(os.isatty, self._descriptors))
        return is_taken_away or self._refuses_writes.wait(wait_seconds)

    def keep_probing(self, stop: threading.Event) -> None:
        """Writes no bytes, again and again, which fails once the terminal has closed.

        It needs a thread of its own, since even such a write waits behind one that a full terminal is holding up.
        """
        while _STDERR in self._descriptors and not stop.wait(_PROBE_EVERY):
            try:
                os.write(_STDERR, b"")
            except OSError as error:
                if error.errno in (errno.EIO, errno.ENXIO):
                    self._refuses_writes.set()

    def restore_settings(self) -> None:
        import termios

        if self._settings:
            with suppress(termios.error):
                termios.tcsetattr(_STDIN, termios.TCSANOW, self._settings)

    def discard_output(self) -> None:
        with open(os.devnull, "r+b") as nowhere:
            for descriptor in self._descriptors:
                os.dup2(nowhere.fileno(), descriptor)


@contextmanager
def watched() -> Iterator[UnixTerminal]:
    """During the block, a write to the stream that Textual draws on cannot fail."""
    terminal = UnixTerminal()
    stop_probing = threading.Event()
    if not terminal.can_poll:
        threading.Thread(target=terminal.keep_probing, args=[stop_probing], daemon=True).start()
    stderr = sys.__stderr__
    forgiving = io.BufferedWriter(_ForgivingOutput(_STDERR, "w", closefd=False))
    sys.__stderr__ = io.TextIOWrapper(forgiving, sys.stderr.encoding, "backslashreplace")  # type: ignore[misc]
    try:
        yield terminal
    finally:
        sys.__stderr__ = stderr  # type: ignore[misc]
        stop_probing.set()
