"""Starts a bot or a build, inside bubblewrap or not. The standard library only: the launcher imports this."""

import errno
import json
import os
import re
import resource
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

from arena.sandbox.seccomp import compiled_filter
from arena.sandbox.tied import signal_when_parent_dies, tied_to_us

# Each open pipe or socket holds buffers that the gauge cannot see.
_OPEN_FILES = 512
_LARGEST_FILE = 1 << 30


class Order(NamedTuple):
    argv: list[str]
    folder: str
    environment: dict[str, str]
    # bubblewrap and its arguments. None is no sandbox.
    walls: list[str] | None
    # 0 is no limit.
    memory: int
    processes: int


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
