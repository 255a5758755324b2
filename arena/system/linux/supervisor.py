"""The parent process of one bot. It drains the bot's stderr, holds the bot to its limits, and kills what it leaves.

A referee that is killed with `kill -9` cannot clean up after itself. But its socket to the supervisor closes, and the
supervisor then kills the bot and all its descendants. `supervisor_messages.py` has what the two say on that socket.
This module uses the standard library only, since the launcher imports it.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import math
import os
import select
import signal
import socket
import time
from contextlib import suppress

from arena.system.launch import Ending, Launch, LogTail
from arena.system.linux.monitor import Monitor
from arena.system.linux.procfs import own_children
from arena.system.linux.starting import Started
from arena.system.linux.supervisor_messages import (
    FromSupervisor,
    KillAfter,
    Log,
    NotStarted,
    Running,
    from_packet,
    to_packet,
)
from arena.system.linux.tied import adopt_orphans

_REQUEST_BYTES = 256
# A shell, and bubblewrap too, reports death by a signal as this plus the signal's number.
_SHELL_SIGNAL_BASE = 128


class _OverLimit(Exception):
    """The bot has passed a limit. The message says what it did."""


class _Log:
    """The pipe of the bot's stderr, and the end of what came through it."""

    def __init__(self, pipe: int) -> None:
        self.pipe = pipe
        self.open = True
        self._tail = LogTail()
        os.set_blocking(pipe, False)

    def drain(self) -> None:
        with suppress(BlockingIOError):
            chunk = os.read(self.pipe, 1 << 20)
            self._tail.add(chunk)
            self.open = bool(chunk)

    def take(self) -> str:
        """Returns what has been written since the last call."""
        self.drain()
        return self._tail.take()


def supervise(referee: socket.socket, stdin: int, stdout: int, launch: Launch) -> None:
    """Starts the bot on those two pipes, and returns once it and all its descendants are gone."""
    adopt_orphans()
    stderr, bot_stderr = os.pipe()
    log = _Log(stderr)
    signals = _pipe_of_signals()
    try:
        started = Started(launch, stdin, stdout, bot_stderr, single_threaded=True)
    except OSError as error:
        _tell(referee, NotStarted(error.errno or 0, error.filename))
        return
    for descriptor in (stdin, stdout, bot_stderr):
        os.close(descriptor)
    status = None
    excess = None
    try:
        watch = _Watch(referee, started.process.pid, log, signals, launch)
        _tell(referee, Running(os.getpid()))
        status = watch.until_the_end()
    except _OverLimit as error:
        excess = str(error)
    finally:
        if status is None:
            _kill_bot(started.process.pid)
        _kill_all_descendants()
    was_killed = status is None or status < 0
    ran = started.ran() or was_killed
    if launch.bubblewrap and status and _SHELL_SIGNAL_BASE < status <= _SHELL_SIGNAL_BASE + signal.SIGRTMAX:
        status = _SHELL_SIGNAL_BASE - status
    _tell(referee, Ending(status, log.take(), excess, ran))
    # Closing with a packet unread would reset the socket before the referee has read ours.
    with suppress(OSError):
        while referee.recv(_REQUEST_BYTES):
            pass


def _pipe_of_signals() -> int:
    """Returns a pipe on which a byte arrives whenever a child ends, so that one poll can wait for everything."""
    signals, wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
    signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    return signals


def _tell(referee: socket.socket, message: FromSupervisor) -> None:
    with suppress(OSError):
        referee.send(to_packet(message))


class _Watch:
    """Waits on the referee, the bot's stderr and the ends of children, and measures the bot in between."""

    def __init__(self, referee: socket.socket, bot: int, log: _Log, signals: int, launch: Launch) -> None:
        self._referee = referee
        self._bot = bot
        self._log = log
        self._signals = signals
        self._poller = select.poll()
        for descriptor in (referee.fileno(), log.pipe, signals):
            self._poller.register(descriptor, select.POLLIN)
        self._monitor = Monitor(os.getpid(), launch, is_supervisor=True)
        has_limits = launch.memory or launch.processes
        self._measure_at = time.monotonic() + self._monitor.rest if has_limits else math.inf
        self._kill_at = math.inf

    def until_the_end(self) -> int | None:
        """Returns the bot's exit status, or None if it must be killed. Raises `_OverLimit`."""
        while True:
            ready = self._wait()
            if self._signals in ready:
                os.read(self._signals, 4096)
            status = self._reap()
            if status is not None or time.monotonic() >= self._kill_at:
                return status
            if time.monotonic() >= self._measure_at:
                self._measure()
            if self._log.pipe in ready:
                self._drain_log()
            if self._referee.fileno() in ready:
                packet = self._referee.recv(_REQUEST_BYTES)
                if not packet:
                    return None
                self._obey(packet)

    def _wait(self) -> set[int]:
        """Returns the descriptors that have news, once there is some or something is due."""
        seconds = min(self._kill_at, self._measure_at) - time.monotonic()
        milliseconds = None if seconds == math.inf else max(0, seconds) * 1000
        return {descriptor for descriptor, _ in self._poller.poll(milliseconds)}

    def _reap(self) -> int | None:
        """Returns the bot's exit status if it has ended. Orphans are reaped too, so that no zombies pile up."""
        while True:
            pid, status = os.waitpid(-1, os.WNOHANG)
            if pid == self._bot:
                return os.waitstatus_to_exitcode(status)
            if not pid:
                return None

    def _measure(self) -> None:
        excess = self._monitor.excess()
        if excess:
            raise _OverLimit(excess)
        self._measure_at = time.monotonic() + self._monitor.rest

    def _drain_log(self) -> None:
        self._log.drain()
        if not self._log.open:
            self._poller.unregister(self._log.pipe)

    def _obey(self, packet: bytes) -> None:
        message = from_packet(packet)
        if isinstance(message, KillAfter):
            self._kill_at = time.monotonic() + message.seconds
        else:
            _tell(self._referee, Log(self._log.take()))


def _kill_bot(pid: int) -> None:
    """Kills the bot's whole process group in one step. The bot is not reaped yet, so the id is still its own."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def _kill_all_descendants() -> None:
    """Kills our children, whose children then become ours, until there are none.

    Only unreaped children are signalled, because their ids cannot have passed to a stranger.
    """
    with suppress(ChildProcessError):
        while True:
            # This raises once we have no child at all.
            os.waitpid(-1, os.WNOHANG)
            children = own_children()
            for child in children:
                os.kill(child, signal.SIGKILL)
            for child in children:
                os.waitpid(child, 0)
