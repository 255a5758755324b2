"""What `arena doctor` finds: what this machine can enforce, and which toolchains bots can use on it."""

import platform
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from arena.model.confinement import Confinement
from arena.model.program import ARENA_PYTHON, expand
from arena.sandbox.probe import bubblewrap_version, try_inside, why_no_sandbox
from arena.sandbox.toolchains import TOOLCHAINS, examine_toolchain
from arena.system.cores import usable_cores
from arena.system.processes import abilities
from arena.system.which import is_portable, system_name

_FIVE_THREADS = "import threading, time\nfor _ in range(5): threading.Thread(target=time.sleep, args=[0.2]).start()"


class Checkup(NamedTuple):
    """One line of the report."""

    mark: Literal["ok", "note", "FAIL"]
    subject: str
    finding: str


_CLOCKS = {
    "fair": Checkup("ok", "clocks", "a bot is not charged for waiting for a core"),
    "cpu": Checkup("note", "clocks", "this kernel keeps no schedstat, so only CPU time that was used counts"),
    "wall": Checkup("note", "clocks", "wall clocks: a bot is also charged for waiting, if the machine is busy"),
}


def examine(bounds: Confinement) -> Iterator[Checkup]:
    """Yields each finding as it is made, since trying the toolchains takes a while."""
    python = f"Python {platform.python_version()}"
    yield Checkup("ok", "system", f"{system_name()} {platform.release()}, {python}, {usable_cores()} cores")
    yield _CLOCKS[abilities().clocks]
    yield _memory()
    why_not = why_no_sandbox()
    if is_portable():
        # Nothing that can be done here relies on the sandbox, so its lack is no failure.
        yield Checkup("note", "sandbox", f"there is none: {why_not}. So `serve` and `worker` do not run here")
        yield _leftovers()
    elif why_not:
        yield Checkup("FAIL", "sandbox", why_not)
    else:
        version = ".".join(map(str, bubblewrap_version()))
        yield Checkup("ok", "sandbox", f"bubblewrap {version}: no network, files or other processes")
        yield _system_calls()
        yield _processes(bounds)
    for language in TOOLCHAINS:
        finding = examine_toolchain(language, None if why_not else bounds)
        yield Checkup("ok" if finding.works else "note", language, finding.words)


def _memory() -> Checkup:
    if not abilities().measures_memory:
        return Checkup("FAIL", "memory", "this kernel does not report memory in /proc, so a limit on it is refused")
    measured = "a bot's whole tree is measured 10 to 100 times a second"
    if is_portable():
        return Checkup("note", "memory", f"{measured}, but what is swapped out, compressed or shared is not counted")
    return Checkup("ok", "memory", measured)


def _leftovers() -> Checkup:
    if abilities().finds_every_descendant:
        return Checkup("ok", "leftovers", "a bot and all that it starts end with its match, or with the referee")
    escape = "a process that leaves its session and clears its environment"
    return Checkup("note", "leftovers", f"a bot ends with its match, or with the referee, but {escape} can escape")


def _system_calls() -> Checkup:
    if abilities().filters_system_calls:
        return Checkup("ok", "system calls", "those that hide memory or reach into the kernel are refused")
    finding = f"not filtered on {platform.machine()}, so a bot can hide memory from the limit"
    return Checkup("note", "system calls", finding)


def _processes(bounds: Confinement) -> Checkup:
    """Has a Python bot try to start five threads under a limit of two."""
    bot = expand((ARENA_PYTHON, "-S", "-c", _FIVE_THREADS))
    if try_inside(bot, replace(bounds, processes=2)).status:
        return Checkup("ok", "processes", "the kernel refuses more than the limit")
    if not abilities().counts_processes_apart:
        why = "Linux is older than 5.14"
    elif abilities().is_root:
        why = "you are root"
    else:
        why = "this kernel does not count them"
    return Checkup("note", "processes", f"{why}, so a bot is stopped only up to 0.1 s after it passes the limit")
