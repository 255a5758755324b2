"""What this machine can enforce, and which toolchains bots can use on it."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from arena.plain import plain
from arena.referee.family import read_proc
from arena.runner.cores import usable_cores
from arena.sandbox.confinement import Confinement
from arena.sandbox.probe import bubblewrap_version, try_inside, why_no_sandbox
from arena.sandbox.seccomp import compiled_filter

# A mark, what it is about, and the finding.
Line = tuple[str, str, str]

_TOOLCHAINS = {"python": sys.executable, "javascript": "node", "cpp": "c++", "java": "javac", "rust": "cargo"}
_FIVE_THREADS = "import threading, time\nfor _ in range(5): threading.Thread(target=time.sleep, args=[0.2]).start()"


def examine(bounds: Confinement) -> Iterator[Line]:
    yield "ok", "system", f"Linux {platform.release()}, Python {platform.python_version()}, {usable_cores()} cores"
    if read_proc("self/schedstat"):
        yield "ok", "clocks", "a bot is not charged for waiting for a core"
    else:
        yield "note", "clocks", "this kernel keeps no schedstat, so only CPU time that was used counts"
    if b"RssAnon" in read_proc("self/status"):
        yield "ok", "memory", "a bot's whole tree is measured 10 to 100 times a second"
    else:
        yield "FAIL", "memory", "this kernel does not report memory in /proc, so --memory is not enforced"
    if reason := why_no_sandbox():
        yield "FAIL", "sandbox", reason
    else:
        yield from _inside(bounds)
    for language, tool in _TOOLCHAINS.items():
        yield _toolchain(language, tool, None if reason else bounds)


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
        yield "note", "processes", f"{why}, so a bot is stopped only up to 0.1 s after it passes the limit"


def _toolchain(language: str, tool: str, bounds: Confinement | None) -> Line:
    if bounds:
        status, said = try_inside([tool, "--version"], bounds)
        if not status:
            return "ok", language, plain(said.partition("\n")[0], 70)
    if not (found := shutil.which(tool)):
        return "note", language, f"{tool} is not installed"
    if bounds:
        return "note", language, f"{found} does not run in the sandbox. Add {Path(found).parents[1]} to readable"
    said = subprocess.run([found, "--version"], capture_output=True, text=True, check=False).stdout
    return "ok", language, plain(said.partition("\n")[0], 70)
