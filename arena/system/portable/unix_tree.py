"""Finds a bot's descendants on macOS, which has no way to make a process the parent of all of them.

A process counts as a descendant if its parent is one, if it is in the bot's session, or if its environment has the
bot's mark. So only one that leaves the session, clears its environment and loses its parent unseen can escape.
"""

import sys
from typing import TYPE_CHECKING

assert sys.platform != "win32" or not TYPE_CHECKING

import os
import signal
import time
from contextlib import suppress

import psutil

MARK_VARIABLE = "HONEY_ARENA_BOT"
# A killed process is gone within a moment, unless it waits for a disk. We do not wait for that.
_LONGEST_KILL = 2.0


class Descendants:
    """The processes whose mark begins with `mark`, those in one of `sessions`, and the descendants of both."""

    def __init__(self, mark: str, strangers: set[int]) -> None:
        """`strangers` are processes that are known not to belong, so that they need not be looked at."""
        self.sessions: set[int] = set()
        self._mark = mark
        self._seen = strangers
        self._members: dict[int, psutil.Process] = {}

    def members(self) -> list[psutil.Process]:
        """Those that are alive now. Only processes that are new since the last call are examined."""
        alive = set(psutil.pids())
        newcomers = _processes(alive - self._seen)
        self._seen = alive
        self._members = {pid: process for pid, process in self._members.items() if pid in alive}
        # One generation at a time, since a newcomer's parent may be a newcomer too.
        while joining := [each for each in newcomers if each.pid not in self._members and self._belongs(each)]:
            self._members.update((process.pid, process) for process in joining)
        return [process for process in self._members.values() if _is_alive(process)]

    def _belongs(self, process: psutil.Process) -> bool:
        try:
            return (
                process.ppid() in self._members
                or os.getsid(process.pid) in self.sessions
                or process.environ().get(MARK_VARIABLE, "").startswith(self._mark)
            )
        except (psutil.Error, OSError):
            return False

    def kill(self) -> None:
        """Kills them, and whatever they start meanwhile."""
        deadline = time.monotonic() + _LONGEST_KILL
        while (members := self.members()) and time.monotonic() < deadline:
            # Stopped first, so that none is orphaned, or can fork, while the others are killed.
            _signal(members, signal.SIGSTOP)
            _signal(self.members(), signal.SIGKILL)
            time.sleep(0.001)


def _processes(pids: set[int]) -> list[psutil.Process]:
    found = []
    for pid in pids:
        with suppress(psutil.Error):
            found.append(psutil.Process(pid))
    return found


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _signal(processes: list[psutil.Process], number: int) -> None:
    """psutil checks that an id has not passed to a stranger before it sends."""
    for process in processes:
        with suppress(psutil.Error):
            process.send_signal(number)
