"""What `arena doctor` finds: what this machine can enforce, and which toolchains bots can use on it."""

import os
import platform
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from arena.base.cores import usable_cores
from arena.base.cpu_times import scheduler_times
from arena.model.confinement import Confinement
from arena.model.program import ARENA_PYTHON, expand
from arena.sandbox.monitor import kilobytes_in_use
from arena.sandbox.probe import bubblewrap_version, try_inside, why_no_sandbox
from arena.sandbox.seccomp import compiled_filter
from arena.sandbox.starting import counts_processes_apart
from arena.sandbox.toolchains import TOOLCHAINS, examine_toolchain

_FIVE_THREADS = "import threading, time\nfor _ in range(5): threading.Thread(target=time.sleep, args=[0.2]).start()"


class Checkup(NamedTuple):
    """One line of the report."""

    mark: Literal["ok", "note", "FAIL"]
    subject: str
    finding: str


def examine(bounds: Confinement) -> Iterator[Checkup]:
    """Yields each finding as it is made, since trying the toolchains takes a while."""
    system = f"Linux {platform.release()}, Python {platform.python_version()}, {usable_cores()} cores"
    yield Checkup("ok", "system", system)
    yield _clocks()
    yield _memory()
    why_not = why_no_sandbox()
    if why_not:
        yield Checkup("FAIL", "sandbox", why_not)
    else:
        version = ".".join(map(str, bubblewrap_version()))
        yield Checkup("ok", "sandbox", f"bubblewrap {version}: no network, files or other processes")
        yield _system_calls()
        yield _processes(bounds)
    for language in TOOLCHAINS:
        finding = examine_toolchain(language, None if why_not else bounds)
        yield Checkup("ok" if finding.works else "note", language, finding.words)


def _clocks() -> Checkup:
    if scheduler_times("self"):
        return Checkup("ok", "clocks", "a bot is not charged for waiting for a core")
    return Checkup("note", "clocks", "this kernel keeps no schedstat, so only CPU time that was used counts")


def _memory() -> Checkup:
    if kilobytes_in_use(os.getpid()):
        return Checkup("ok", "memory", "a bot's whole tree is measured 10 to 100 times a second")
    return Checkup("FAIL", "memory", "this kernel does not report memory in /proc, so a limit on it is refused")


def _system_calls() -> Checkup:
    if compiled_filter():
        return Checkup("ok", "system calls", "those that hide memory or reach into the kernel are refused")
    finding = f"not filtered on {platform.machine()}, so a bot can hide memory from the limit"
    return Checkup("note", "system calls", finding)


def _processes(bounds: Confinement) -> Checkup:
    """Has a Python bot try to start five threads under a limit of two."""
    bot = expand((ARENA_PYTHON, "-S", "-c", _FIVE_THREADS))
    if try_inside(bot, replace(bounds, processes=2)).status:
        return Checkup("ok", "processes", "the kernel refuses more than the limit")
    if not counts_processes_apart():
        why = "Linux is older than 5.14"
    elif os.getuid() == 0:
        why = "you are root"
    else:
        why = "this kernel does not count them"
    return Checkup("note", "processes", f"{why}, so a bot is stopped only up to 0.1 s after it passes the limit")
