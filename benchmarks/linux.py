"""Holds the benchmarks' calls that only Linux has. On another system, each ends the benchmark with a sentence."""

import os
import subprocess
import sys
from typing import NamedTuple

from arena.system.linux.procfs import stat_fields

_NEEDS_LINUX = "This benchmark needs Linux."
# The positions of a process's own user time and system time in `stat_fields`.
_OWN_TICKS = slice(11, 13)


def require_linux() -> None:
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)


def own_cores() -> list[int]:
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)
    return sorted(os.sched_getaffinity(0))


def keep_to_cores(cores: list[int]) -> None:
    """Binds the calling thread, and all that it starts, to those cores."""
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)
    os.sched_setaffinity(0, cores)


def cpu_seconds(pid: int) -> float:
    """Returns the CPU time of a process, without that of its children."""
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)
    ticks = sum(map(int, stat_fields(str(pid))[_OWN_TICKS]))
    return ticks / os.sysconf("SC_CLK_TCK")


def wait_for_peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Waits for the process to end, and returns the most memory that it held."""
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss / 1024


class Terminal(NamedTuple):
    """The descriptors of a pseudo-terminal: the end that a person would be at, and the end for a program."""

    ours: int
    theirs: int


def open_terminal(rows: int, columns: int) -> Terminal:
    if sys.platform != "linux":
        raise SystemExit(_NEEDS_LINUX)
    import termios

    terminal = Terminal(*os.openpty())
    termios.tcsetwinsize(terminal.theirs, (rows, columns))
    return terminal
