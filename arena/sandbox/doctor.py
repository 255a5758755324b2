"""What this machine can enforce, and which toolchains bots can use on it."""

import os
import platform
import sys
from collections.abc import Iterator
from dataclasses import replace

from arena.base.cores import usable_cores
from arena.base.cpu_times import scheduler_times
from arena.model.confinement import Confinement
from arena.sandbox.monitor import kilobytes_held
from arena.sandbox.probe import bubblewrap_version, try_inside, why_no_sandbox
from arena.sandbox.seccomp import compiled_filter
from arena.sandbox.starting import counts_processes_apart
from arena.sandbox.toolchains import TOOLCHAINS, examine_toolchain

# A mark, what it is about, and the finding.
Line = tuple[str, str, str]

_FIVE_THREADS = "import threading, time\nfor _ in range(5): threading.Thread(target=time.sleep, args=[0.2]).start()"


def examine(bounds: Confinement) -> Iterator[Line]:
    yield "ok", "system", f"Linux {platform.release()}, Python {platform.python_version()}, {usable_cores()} cores"
    if scheduler_times("self"):
        yield "ok", "clocks", "a bot is not charged for waiting for a core"
    else:
        yield "note", "clocks", "this kernel keeps no schedstat, so only CPU time that was used counts"
    if kilobytes_held(os.getpid()):
        yield "ok", "memory", "a bot's whole tree is measured 10 to 100 times a second"
    else:
        yield "FAIL", "memory", "this kernel does not report memory in /proc, so a limit on it is refused"
    if reason := why_no_sandbox():
        yield "FAIL", "sandbox", reason
    else:
        yield from _inside(bounds)
    for language in TOOLCHAINS:
        finding = examine_toolchain(language, None if reason else bounds)
        yield "ok" if finding.works else "note", language, finding.words


def _inside(bounds: Confinement) -> Iterator[Line]:
    yield (
        "ok",
        "sandbox",
        f"bubblewrap {'.'.join(map(str, bubblewrap_version()))}: no network, files or other processes",
    )
    if compiled_filter():
        yield "ok", "system calls", "those that hide memory or reach into the kernel are refused"
    else:
        yield "note", "system calls", f"not filtered on {platform.machine()}, so a bot can hide memory from the limit"
    if try_inside([sys.executable, "-S", "-c", _FIVE_THREADS], replace(bounds, processes=2))[0]:
        yield "ok", "processes", "the kernel refuses more than the limit"
    else:
        why = "you are root" if os.getuid() == 0 else "this kernel does not count them"
        if not counts_processes_apart():
            why = "Linux is older than 5.14"
        yield "note", "processes", f"{why}, so a bot is stopped only up to 0.1 s after it passes the limit"
