"""The parent of one bot. It drains the bot's stderr, and sees that no descendant outlives the bot or the referee.

It talks to the referee in JSON packets. It says {"keeper": pid} once the bot runs, answers {"log": true}
with the log so far, and on {"quit": seconds} gives the bot that long to exit. Its last word is
{"exit": status or null, "log": ..., "excess": ..., "ran": ...} or {"refused": errno, "file": ...}. If the line closes,
as it does when the referee is killed, everything dies at once. The standard library only: see `launcher`.
"""

import json
import math
import os
import select
import signal
import socket
import time
from contextlib import suppress

from arena.base.procfs import own_children
from arena.sandbox.monitor import Gauge
from arena.sandbox.starting import Order, Started
from arena.sandbox.tied import adopt_orphans

LOG_BYTES = 16 * 1024


class _OverLimit(Exception):
    pass


class _Log:
    """The end of what the bot wrote to stderr."""

    def __init__(self, pipe: int) -> None:
        self.pipe = pipe
        self.open = True
        self._tail = b""
        os.set_blocking(pipe, False)

    def drain(self) -> None:
        with suppress(BlockingIOError):
            chunk = os.read(self.pipe, 1 << 20)
            self._tail = (self._tail + chunk)[-LOG_BYTES:]
            self.open = bool(chunk)

    def take(self) -> str:
        self.drain()
        text, self._tail = self._tail.decode("utf-8", "replace"), b""
        return text


def keep(line: socket.socket, stdin: int, stdout: int, order: Order) -> None:
    adopt_orphans()
    stderr, bot_stderr = os.pipe()
    log = _Log(stderr)
    # A byte arrives here for each signal, so that one poll covers everything.
    signals, wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    try:
        started = Started(order, stdin, stdout, bot_stderr, single_threaded=True)
    except OSError as error:
        _say(line, refused=error.errno, file=error.filename)
        return
    for descriptor in (stdin, stdout, bot_stderr):
        os.close(descriptor)
    bot, status, excess = started.process, None, None
    gauge = Gauge(os.getpid(), order, keeper=True) if order.memory or order.processes else None
    try:
        _say(line, keeper=os.getpid())
        status = _watch(line, bot.pid, log, signals, gauge)
    except _OverLimit as error:
        excess = str(error)
    finally:
        _kill_family(bot.pid if status is None else None)
    ran = started.ran() or status is None or status < 0
    if order.walls and status and 128 < status <= 128 + signal.SIGRTMAX:
        status = 128 - status  # bubblewrap reports a signal as a shell does.
    _say(line, exit=status, log=log.take(), excess=excess, ran=ran)
    # Closing with a packet unread would reset the line before the referee has read ours.
    with suppress(OSError):
        while line.recv(256):
            pass


def _say(line: socket.socket, **packet: object) -> None:
    with suppress(OSError):
        line.send(json.dumps(packet).encode())


def _watch(line: socket.socket, bot: int, log: _Log, signals: int, gauge: Gauge | None) -> int | None:
    """The bot's exit status, or None if it must be killed."""
    poller = select.poll()
    for descriptor in (line.fileno(), log.pipe, signals):
        poller.register(descriptor, select.POLLIN)
    deadline, next_look = math.inf, time.monotonic() + gauge.rest if gauge else math.inf
    while True:
        patience = min(deadline, next_look) - time.monotonic()
        ready = dict(poller.poll(max(0, patience) * 1000 if patience < math.inf else None))
        if signals in ready:
            os.read(signals, 4096)
        # Orphans are reaped as they end, so that they do not pile up as zombies.
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == bot:
                return os.waitstatus_to_exitcode(ended[1])
        if time.monotonic() >= deadline:
            return None
        if gauge and time.monotonic() >= next_look:
            if excess := gauge.excess():
                raise _OverLimit(excess)
            next_look = time.monotonic() + gauge.rest
        if log.pipe in ready:
            log.drain()
            if not log.open:
                poller.unregister(log.pipe)
        if line.fileno() in ready:
            if not (packet := line.recv(256)):
                return None
            if (grace := json.loads(packet).get("quit")) is None:
                _say(line, log=log.take())
            else:
                deadline = time.monotonic() + grace


def _kill_family(living_bot: int | None) -> None:
    """Signals only unreaped children, whose ids cannot have passed to a stranger. Their children come next."""
    if living_bot:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(living_bot, signal.SIGKILL)
        os.waitpid(living_bot, 0)
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            children = own_children()
            for child in children:
                os.kill(child, signal.SIGKILL)
            for child in children:
                os.waitpid(child, 0)
