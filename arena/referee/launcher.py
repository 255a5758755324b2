"""A small process that forks a keeper for each bot, and ends when the referee does.

Forking it takes a millisecond, where starting a Python for each keeper would take twenty.
The standard library only, so that it stays small.
"""

import json
import os
import signal
import socket
from contextlib import suppress

from arena.base.procfs import own_children
from arena.referee import supervisor
from arena.sandbox.starting import Order
from arena.sandbox.tied import adopt_orphans

MAX_ORDER_BYTES = 256 * 1024


def main(orders: socket.socket) -> None:
    keepers: set[int] = set()
    adopt_orphans()
    signal.signal(signal.SIGCHLD, lambda *_: _reap(keepers, os.WNOHANG))
    while True:
        order, descriptors, _, _ = socket.recv_fds(orders, MAX_ORDER_BYTES, 3)
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD})
        if not order:
            break
        # If the fork fails, the referee sees the keeper's line close, and voids the match.
        with suppress(OSError):
            keepers.add(_fork_keeper(orders, order, descriptors))
        for descriptor in descriptors:
            os.close(descriptor)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGCHLD})
    _reap(keepers, 0)


def _fork_keeper(orders: socket.socket, order: bytes, descriptors: list[int]) -> int:
    if pid := os.fork():
        return pid
    status = 1
    try:
        orders.close()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, set())
        line, stdin, stdout = descriptors
        supervisor.keep(socket.socket(fileno=line), stdin, stdout, Order(*json.loads(order)))
        status = 0
    finally:
        os._exit(status)


def _reap(keepers: set[int], flags: int) -> None:
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, flags))[0]:
            pid, status = ended
            if status or pid not in keepers:
                # A keeper was killed, and what it kept has become ours.
                for orphan in set(own_children()) - keepers:
                    with suppress(ProcessLookupError, PermissionError):
                        os.kill(orphan, signal.SIGKILL)
            keepers.discard(pid)
