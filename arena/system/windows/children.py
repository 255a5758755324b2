"""How `children.py` starts one of the arena's own Python programs on Windows."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "win32" or not TYPE_CHECKING

import os
import socket
import subprocess
from contextlib import suppress
from typing import Any


def start_python(
    command: list[str], connection: socket.socket | None, env: dict[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """`env` and `options` are those of `Popen`. With a connection, stdin must be a pipe.

    In a virtual environment, python.exe is a stub that starts the real Python as a second process. A socket can be
    shared only with the real one, so that is started directly, and is told of its environment as the stub would.
    """
    real_python = getattr(sys, "_base_executable", sys.executable)
    if real_python != sys.executable:
        command = [real_python, *command[1:]]
        env = {**env, "__PYVENV_LAUNCHER__": sys.executable}
    # In a group of its own, it does not get the Ctrl-C that is meant for its parent.
    process = subprocess.Popen(command, env=env, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP, **options)
    if connection:
        _send_connection(connection, process)
    return process


def _send_connection(connection: socket.socket, process: subprocess.Popen[bytes]) -> None:
    """Writes the line from which the child makes its socket. An inherited handle is not always usable as one."""
    assert process.stdin
    # If the child has died already, the other end of the connection will tell.
    with suppress(OSError):
        line = connection.share(process.pid).hex() + "\n"
        # This is not buffered, so that closing the pipe later has nothing to write and cannot fail.
        os.write(process.stdin.fileno(), line.encode())
