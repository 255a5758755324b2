"""The first code that runs in each of the arena's own child processes. `children.py` starts it, as a script.

Its arguments are the descriptor of a socket, whether to watch stdin, a module's name, and that module's arguments.
It uses the standard library only, since a bare child has nothing else.
"""

import os
import sys
from importlib import import_module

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
    if stopping == WATCH_STDIN:
        _stop_when_stdin_ends()
    program = import_module(module)
    if descriptor == NO_CONNECTION:
        program.main()
        return
    import socket

    connection = socket.socket(fileno=int(descriptor))
    # No bot may get hold of it.
    connection.set_inheritable(False)
    program.main(connection)


def _stop_when_stdin_ends() -> None:
    """Sends this process SIGTERM once its parent has closed the pipe, or has died."""
    import signal
    import threading

    # The pipe moves out of the way, so that the program, and whatever it starts, reads an empty stdin.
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
