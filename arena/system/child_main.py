"""The first code that runs in each of the arena's own child processes. `children.py` starts it, as a script.

Its arguments are the descriptor of a socket, whether to watch stdin, a module's name, and that module's arguments.
It uses the standard library only, since a bare child has nothing else.
"""

import gc
import os
import sys
from importlib import import_module

# Importing `typing` for its flag would slow every child's start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import socket

NO_CONNECTION = "-"
WATCH_STDIN = "stop-with-stdin"
IGNORE_STDIN = "ignore-stdin"


def main() -> None:
    """Takes its own arguments off `sys.argv`, and calls the module's `main`."""
    descriptor, stopping, module = sys.argv[1:4]
    del sys.argv[:3]
    if sys.flags.no_site:
        # A bare Python does not look in site-packages, so it must be told where the arena is.
        sys.path.append(os.path.dirname(os.path.dirname(os.path.dirname(__file__))))
    # On Windows the socket arrives through stdin, so it is taken before stdin is watched.
    connection = None if descriptor == NO_CONNECTION else _take_connection(int(descriptor))
    if stopping == WATCH_STDIN:
        _stop_when_stdin_ends()
    # What is imported stays to the end, so the garbage collector need never search it. That saves a tenth of the start.
    gc.disable()
    program = import_module(module)
    gc.freeze()
    gc.enable()
    if connection:
        program.main(connection)
    else:
        program.main()


def _take_connection(descriptor: int) -> "socket.socket":
    import socket

    if sys.platform == "win32":
        description = sys.stdin.readline()
        if not description:
            sys.exit("The process that started this one has gone.")
        connection = socket.fromshare(bytes.fromhex(description))
    else:
        connection = socket.socket(fileno=descriptor)
    # No bot may get hold of it.
    connection.set_inheritable(False)
    return connection


def _stop_when_stdin_ends() -> None:
    """Sends this process SIGTERM once its parent has closed the pipe, or has died."""
    import signal
    import threading

    # The pipe moves out of the way, so that the program, and whatever it starts, reads an empty stdin. On Windows,
    # a library that only looked at its stdin would also hang, for as long as the thread below waits on that pipe.
    pipe = os.dup(0)
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)

    def watch() -> None:
        os.read(pipe, 1)
        if sys.platform == "win32":
            # There, `os.kill` would end the process without calling its handler.
            signal.raise_signal(signal.SIGTERM)
        else:
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    main()
