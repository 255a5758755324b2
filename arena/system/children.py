"""The one way in which the arena starts another of its own Python programs.

The child's stdin is a pipe that nobody writes to. It ends when the parent closes it or dies, even by `kill -9`, and the
child then gets SIGTERM. `child_main.py` is the child's side of this.
"""

import os
import socket
import subprocess
import sys
from collections.abc import Mapping
from typing import IO, Any, Self

from arena.system.own_python import own_python

# Where a child's stdout or stderr goes: an open file, or one of `subprocess`'s constants.
Output = int | IO[Any] | None

_LOOK_EVERY = 0.05


def _start(command: list[str], connection: socket.socket | None, **options: Any) -> subprocess.Popen[bytes]:
    """Passes on the socket, and keeps Ctrl-C from the child, since the parent stops its children in order."""
    if sys.platform == "win32":
        from arena.system.windows.children import start_python

        process = start_python(command, connection, **options)
    else:
        descriptors = [connection.fileno()] if connection else []
        process = subprocess.Popen(command, pass_fds=descriptors, start_new_session=True, **options)
    return process


class Child:
    """A running program of ours. As a context manager, it is asked to stop and waited for at the end of the block.

    With a `connection`, the child's `main` is called with that socket. It is closed here, since it is the child's.
    A child that `outlives_parent` must clean up after a parent that has died. It does not watch its stdin, and so has
    no second thread either, and it ends by itself once its connection has.
    """

    def __init__(
        self,
        module: str,
        *arguments: object,
        connection: socket.socket | None = None,
        stdout: Output = subprocess.DEVNULL,
        stderr: Output = None,
        environment: Mapping[str, str] | None = None,
        bare: bool = False,
        outlives_parent: bool = False,
    ) -> None:
        descriptor = connection.fileno() if connection else None
        try:
            self._process = _start(
                own_python(module, *arguments, bare=bare, descriptor=descriptor, watches_stdin=not outlives_parent),
                connection,
                stdin=subprocess.DEVNULL if outlives_parent else subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
                env={**os.environ, **(environment or {})},
            )
        finally:
            if connection:
                connection.close()

    def lower_priority(self) -> None:
        """Lets it have only the CPU time that nothing else wants."""
        if sys.platform == "win32":
            import psutil

            psutil.Process(self._process.pid).nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)

    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        if self._process.poll() is not None:
            self.ask_to_stop()
        return self._process.returncode

    def ask_to_stop(self) -> None:
        """Closes its stdin, and returns at once."""
        if self._process.stdin:
            self._process.stdin.close()

    def wait(self) -> int:
        """Blocks until it has ended, and returns its exit status."""
        status = self._process.wait()
        self.ask_to_stop()
        return status

    def kill(self) -> None:
        """Ends it with no chance to clean up, and waits for that."""
        self._process.kill()
        self.wait()

    async def ended(self) -> int:
        """Like `wait`, under trio. If the waiting task is cancelled, the child is stopped first."""
        import trio

        try:
            while self.status() is None:
                await trio.sleep(_LOOK_EVERY)
        finally:
            if self.status() is None:
                self.ask_to_stop()
                with trio.CancelScope(shield=True):
                    await trio.to_thread.run_sync(self.wait)
        return self._process.returncode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.ask_to_stop()
        self.wait()


def connected_child(
    module: str, *arguments: object, stderr: Output = None, environment: Mapping[str, str] | None = None
) -> tuple[Child, socket.socket]:
    """Starts a child whose `main` takes a socket, and returns it with our end of that socket."""
    ours, theirs = socket.socketpair()
    if ours.family in (socket.AF_INET, socket.AF_INET6):
        # On Windows the pair is TCP, which would hold a short message back until the one before is acknowledged.
        for end in (ours, theirs):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        return Child(module, *arguments, connection=theirs, stderr=stderr, environment=environment), ours
    except BaseException:
        ours.close()
        raise
