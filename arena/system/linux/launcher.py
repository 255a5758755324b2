"""The program of the launcher: a small process that forks a supervisor for each bot, and ends when the referee does.

Forking it takes a millisecond, where starting a Python for each supervisor would take twenty. It uses the standard
library only, so that it stays small. `launching.py` is the referee's end.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import json
import os
import signal
import socket
from contextlib import suppress

from arena.system.launch import Launch
from arena.system.linux import supervisor
from arena.system.linux.procfs import own_children
from arena.system.linux.tied import adopt_orphans

_MAX_LAUNCH_BYTES = 256 * 1024
# With each `Launch` come the supervisor's socket, the bot's stdin and the bot's stdout.
_DESCRIPTORS = 3


def main(referee: socket.socket) -> None:
    """Serves the referee's requests until its socket closes, then waits for the last supervisor."""
    supervisors: set[int] = set()
    adopt_orphans()
    signal.signal(signal.SIGCHLD, lambda *_: _reap(supervisors, os.WNOHANG))
    while True:
        packet, descriptors, _, _ = socket.recv_fds(referee, _MAX_LAUNCH_BYTES, _DESCRIPTORS)
        # A supervisor must be in the set before its end is handled.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD})
        if not packet:
            break
        # If the fork fails, the referee sees the supervisor's socket close, and voids the match.
        with suppress(OSError):
            supervisors.add(_fork_supervisor(referee, packet, descriptors))
        for descriptor in descriptors:
            os.close(descriptor)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGCHLD})
    _reap(supervisors, 0)


def _fork_supervisor(referee: socket.socket, packet: bytes, descriptors: list[int]) -> int:
    """Returns the supervisor's id. In the supervisor itself, this never returns."""
    pid = os.fork()
    if pid:
        return pid
    status = 1
    try:
        referee.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, set())
        connection, stdin, stdout = descriptors
        supervisor.supervise(socket.socket(fileno=connection), stdin, stdout, Launch(*json.loads(packet)))
        status = 0
    finally:
        os._exit(status)


def _reap(supervisors: set[int], flags: int) -> None:
    """Collects the children that have ended. If a supervisor was killed, its bot has become ours, and is killed too."""
    with suppress(ChildProcessError):
        while True:
            pid, status = os.waitpid(-1, flags)
            if not pid:
                return
            if status or pid not in supervisors:
                _kill_orphans(supervisors)
            supervisors.discard(pid)


def _kill_orphans(supervisors: set[int]) -> None:
    for orphan in set(own_children()) - supervisors:
        with suppress(ProcessLookupError, PermissionError):
            os.kill(orphan, signal.SIGKILL)
