"""Trees on macOS: each has a session and a mark of its own, and a watchdog kills them all if the referee dies."""

import sys
from typing import TYPE_CHECKING

assert sys.platform != "win32" or not TYPE_CHECKING

import secrets
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress
from itertools import count

import psutil

from arena.system.children import Child
from arena.system.framing import framed
from arena.system.launch import Launch
from arena.system.portable import watchdog
from arena.system.portable.tree import Spawning, Tree
from arena.system.portable.unix_tree import MARK_VARIABLE, Descendants
from arena.system.portable.watchdog import SessionNews


class _WatchedTree(Tree):
    """A session of processes, of which the watchdog is told."""

    def __init__(self, mark: str, tell_watchdog: Callable[[SessionNews], None]) -> None:
        self._mark = mark
        self._tell_watchdog = tell_watchdog
        self._descendants = Descendants(mark, strangers=set(psutil.pids()))

    def spawning(self, launch: Launch) -> Spawning:
        environment = {**launch.environment, MARK_VARIABLE: self._mark}
        return Spawning(launch.argv, {"cwd": launch.folder, "env": environment, "start_new_session": True})

    def adopt(self, pid: int) -> None:
        self._descendants.sessions.add(pid)
        self._tell_watchdog(SessionNews(pid, is_alive=True))

    def members(self) -> list[psutil.Process]:
        return self._descendants.members()

    def kill(self) -> None:
        self._descendants.kill()
        # From now on the session's number may pass to a stranger.
        while self._descendants.sessions:
            self._tell_watchdog(SessionNews(self._descendants.sessions.pop(), is_alive=False))


class WatchedTrees:
    """`Trees` that share one watchdog. It starts with the first tree, and again if it has been killed."""

    def __init__(self) -> None:
        self._mark = f"{secrets.token_hex(8)}/"
        self._numbers = count()
        self._sessions: set[int] = set()
        self._watchdog: Child | None = None
        self._connection: socket.socket | None = None

    def new_tree(self) -> Tree:
        if self._watchdog is None or self._watchdog.status() is not None:
            self._start_watchdog()
        # The last slash keeps the mark of bot 1 from being the beginning of that of bot 10.
        return _WatchedTree(f"{self._mark}{next(self._numbers)}/", self._tell_watchdog)

    def _start_watchdog(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, theirs = socket.socketpair()
        self._watchdog = Child(
            watchdog.__name__, self._mark, connection=theirs, stderr=subprocess.DEVNULL, outlives_parent=True
        )
        for session in self._sessions:
            self._tell_watchdog(SessionNews(session, is_alive=True))

    def _tell_watchdog(self, news: SessionNews) -> None:
        if news.is_alive:
            self._sessions.add(news.session)
        else:
            self._sessions.discard(news.session)
        if self._connection:
            with suppress(OSError):  # The next tree starts another watchdog.
                self._connection.sendall(framed(news))

    def close(self) -> None:
        """The watchdog has nothing left to do, so it is killed, which is quicker than letting it look."""
        if self._watchdog:
            self._watchdog.kill()
        if self._connection:
            self._connection.close()
