"""A bot or a build with all its descendants, which can be measured and killed together."""

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

import psutil

from arena.system.launch import Launch

_MB = 1 << 20


class Spawning(NamedTuple):
    """The arguments with which `subprocess.Popen` must start a tree's first process."""

    argv: list[str]
    options: dict[str, Any]


class Tree(ABC):
    """Make one, start a process as `spawning` says, and `adopt` that process. In the end, `kill` it."""

    @abstractmethod
    def spawning(self, launch: Launch) -> Spawning:
        """Raises OSError if there is no such program."""

    @abstractmethod
    def adopt(self, pid: int) -> None:
        """Takes the process that was started as the tree's first."""

    @abstractmethod
    def members(self) -> list[psutil.Process]:
        """Those that are alive now."""

    @abstractmethod
    def kill(self) -> None:
        """Kills every member. It may be called again, and before `adopt`."""

    def megabytes(self, limit: int) -> float:
        """The memory in use. The quick count includes shared libraries, so a slow one decides near the limit."""
        members = self.members()
        used = sum(map(_resident_bytes, members)) / _MB
        return sum(map(_own_bytes, members)) / _MB if used > limit else used

    def cpu_seconds(self) -> float:
        seconds = 0.0
        for member in self.members():
            with suppress(psutil.Error):
                times = member.cpu_times()
                seconds += times.user + times.system
        return seconds

    def is_stopped(self) -> bool:
        """Whether a signal or a debugger has stopped some member."""
        for member in self.members():
            with suppress(psutil.Error):
                if member.status() in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP):
                    return True
        return False


class Trees(Protocol):
    """Makes trees that die if this process does, even if it is killed."""

    def new_tree(self) -> Tree:
        """Raises OSError if the machine is out of resources."""

    def close(self) -> None:
        """Call this once every tree has been killed."""


def _resident_bytes(process: psutil.Process) -> int:
    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


def _own_bytes(process: psutil.Process) -> int:
    """The memory that no other process shares, or else all that is resident if the system will not tell."""
    try:
        return process.memory_full_info().uss or _resident_bytes(process)
    except (psutil.Error, OSError, RuntimeError):
        return _resident_bytes(process)
