"""Starts a bot or a build, inside bubblewrap or not. The standard library only: the launcher imports this."""

import ctypes
import errno
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import NamedTuple

from arena.sandbox.seccomp import compiled_filter

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl
# Each open pipe or socket holds buffers that the gauge cannot see.
_OPEN_FILES = 512
_LARGEST_FILE = 1 << 30
# Asks for a signal at its parent's death, checks that the parent has not died already, and becomes the command.
_TIE = f"""
import ctypes, os, signal, sys
number, parent, *command = sys.argv[1:]
ctypes.CDLL(None).prctl({_PR_SET_PDEATHSIG}, int(number), 0, 0, 0)
if os.getppid() != int(parent):
    sys.exit(1)
for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(ignored_by_python, signal.SIG_DFL)
try:
    os.execvp(command[0], command)
except OSError as error:
    sys.exit(f"Could not run {{command[0]}}: {{error.strerror}}")
"""


class Order(NamedTuple):
    argv: list[str]
    folder: str
    environment: dict[str, str]
    # bubblewrap and its arguments. None is no sandbox.
    walls: list[str] | None
    # 0 is no limit.
    memory: int
    processes: int


def adopt_orphans() -> None:
    """Descendants whose parents die become our children, even if they called `setsid`."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_when_parent_dies(number: int = signal.SIGKILL) -> None:
    _prctl(_PR_SET_PDEATHSIG, number, 0, 0, 0)


def tied_to_us(argv: list[str], number: int) -> list[str]:
    """A command that runs `argv` in the same process, and gets the signal when the thread that started it ends.

    Asking for that between fork and exec would be quicker, but can deadlock in a process that has other threads.
    """
    return [sys.executable, "-I", "-S", "-c", _TIE, str(int(number)), str(os.getpid()), *argv]


def counts_processes_apart() -> bool:
    """Before Linux 5.14, a bot's limit on processes would count all those of the organizer too."""
    return [int(part) for part in re.findall(r"\d+", os.uname().release)[:2]] >= [5, 14]


def _require_program(order: Order) -> None:
    program = order.argv[0]
    path = os.path.join(order.folder, program) if "/" in program else program
    if not shutil.which(path, path=order.environment.get("PATH")):
        code = errno.EACCES if "/" in program and os.path.exists(path) else errno.ENOENT
        raise OSError(code, os.strerror(code), program)


class Started:
    """It dies when we do. Raises OSError if the first program cannot be run.

    Only a process that never has a second thread, as a keeper, may say `single_threaded`. That saves starting a Python.
    """

    def __init__(self, order: Order, stdin: int, stdout: int, stderr: int, *, single_threaded: bool = False) -> None:
        self._reports = -1
        self._report = b""
        with ExitStack() as cleanup:

            def pipe() -> tuple[int, int]:
                ends = os.pipe()
                for end in ends:
                    cleanup.callback(os.close, end)
                return ends

            argv, passed = order.argv, {}
            if order.walls:
                (reports, passed["--json-status-fd"]), (passed["--block-fd"], gate) = pipe(), pipe()
                if rules := compiled_filter():
                    passed["--seccomp"], filling = os.pipe()
                    cleanup.callback(os.close, passed["--seccomp"])
                    with open(filling, "wb") as file:
                        file.write(rules)
                argv = [*order.walls, *(str(word) for pair in passed.items() for word in pair), "--", *argv]
            elif not single_threaded:
                # bubblewrap needs none of this: it has --die-with-parent.
                _require_program(order)
                argv = tied_to_us(argv, signal.SIGKILL)
            self.process = subprocess.Popen(
                argv,
                cwd=order.folder,
                env=order.environment,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                pass_fds=list(passed.values()),
                start_new_session=True,
                preexec_fn=signal_when_parent_dies if single_threaded else None,
            )
            if order.walls:
                # Our own copy of the writing end must go, or a bubblewrap that fails would be waited for.
                self._reports = os.dup(reports)
                os.dup2(reports, passed["--json-status-fd"], inheritable=False)
                self._set_limits(order)
                os.write(gate, b"go")

    def _set_limits(self, order: Order) -> None:
        """While bubblewrap waits. Set within its user namespace, the limit counts the bot's processes alone."""
        while b"}" not in self._report and (chunk := os.read(self._reports, 4096)):
            self._report += chunk
        limits = {
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            resource.RLIMIT_FSIZE: _LARGEST_FILE,
            resource.RLIMIT_CORE: 0,
        }
        if counts_processes_apart():
            # One over, so that the gauge sees the limit passed. bubblewrap has a process in there too.
            limits[resource.RLIMIT_NPROC] = order.processes + 2
        with suppress(ValueError, ProcessLookupError):  # It failed, which `ran` will tell.
            inner = json.loads(self._report.partition(b"}")[0] + b"}")["child-pid"]
            for kind, most in limits.items():
                hard = resource.getrlimit(kind)[1]
                resource.prlimit(inner, kind, (most, most) if hard < 0 or most < hard else (hard, hard))

    def ran(self) -> bool:
        """Once it has ended: False if bubblewrap failed before the command began. A bot cannot forge this."""
        if self._reports < 0:
            return True
        os.set_blocking(self._reports, False)
        with open(self._reports, "rb") as reports:
            return b"exit-code" in self._report + (reports.read() or b"")
