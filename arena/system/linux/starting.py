"""Starts a bot or a build, inside bubblewrap or not. It uses the standard library only, as the launcher imports it."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import errno
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

from arena.system.launch import Launch
from arena.system.linux.seccomp import compiled_filter
from arena.system.linux.tied import signal_when_parent_dies, tied_to_us

# bubblewrap has one process outside the sandbox and one inside.
BUBBLEWRAP_PROCESSES = 2
# Each open pipe or socket holds buffers that the monitor cannot see.
_OPEN_FILES = 512
_LARGEST_FILE = 1 << 30


class _Pipe(NamedTuple):
    """The two descriptors of a pipe."""

    reading: int
    writing: int


def counts_processes_apart() -> bool:
    """Whether the kernel can limit a bot's processes. Before Linux 5.14, it would count the organizer's too."""
    version = [int(part) for part in re.findall(r"\d+", os.uname().release)]
    return version[:2] >= [5, 14]


def _require_program(launch: Launch) -> None:
    """Raises the OSError that running the command would."""
    program = launch.argv[0]
    is_path = "/" in program
    path = os.path.join(launch.folder, program) if is_path else program
    if not shutil.which(path, path=launch.environment.get("PATH")):
        code = errno.EACCES if is_path and os.path.exists(path) else errno.ENOENT
        raise OSError(code, os.strerror(code), program)


def _open_pipe(cleanup: ExitStack) -> _Pipe:
    pipe = _Pipe(*os.pipe())
    for end in pipe:
        cleanup.callback(os.close, end)
    return pipe


def _pipe_holding(content: bytes, cleanup: ExitStack) -> int:
    """Returns a descriptor from which the content can be read, up to an end of file."""
    pipe = _Pipe(*os.pipe())
    cleanup.callback(os.close, pipe.reading)
    with open(pipe.writing, "wb") as file:
        file.write(content)
    return pipe.reading


class Started:
    """A running bot or build, which is killed if this process dies. Raises OSError if its program cannot be run.

    Only a process that never has a second thread, such as a supervisor, may say `single_threaded`. That saves starting
    a Python to tie the command's life to ours.
    """

    def __init__(self, launch: Launch, stdin: int, stdout: int, stderr: int, *, single_threaded: bool = False) -> None:
        self._launch = launch
        self._stdin = stdin
        self._stdout = stdout
        self._stderr = stderr
        self._single_threaded = single_threaded
        # The pipe on which bubblewrap reports in JSON, and what has been read from it.
        self._reports: int | None = None
        self._reported = b""
        if launch.bubblewrap:
            self.process = self._start_in_sandbox(launch.bubblewrap)
        elif single_threaded:
            self.process = self._start(launch.argv)
        else:
            _require_program(launch)
            self.process = self._start(tied_to_us(launch.argv, signal.SIGKILL))

    def _start(self, argv: list[str], *descriptors: int) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            argv,
            cwd=self._launch.folder,
            env=self._launch.environment,
            stdin=self._stdin,
            stdout=self._stdout,
            stderr=self._stderr,
            pass_fds=descriptors,
            start_new_session=True,
            preexec_fn=signal_when_parent_dies if self._single_threaded else None,
        )

    def _start_in_sandbox(self, bubblewrap: list[str]) -> "subprocess.Popen[bytes]":
        """bubblewrap waits at a gate while the limits are set. It ties itself to us, with --die-with-parent."""
        with ExitStack() as cleanup:
            reports = _open_pipe(cleanup)
            gate = _open_pipe(cleanup)
            descriptors = {"--json-status-fd": reports.writing, "--block-fd": gate.reading}
            system_call_filter = compiled_filter()
            if system_call_filter:
                descriptors["--seccomp"] = _pipe_holding(system_call_filter, cleanup)
            argv = list(bubblewrap)
            for flag, descriptor in descriptors.items():
                argv += [flag, str(descriptor)]
            process = self._start([*argv, "--", *self._launch.argv], *descriptors.values())
            self._reports = os.dup(reports.reading)
            # Our own copy of the writing end must go now, or a bubblewrap that fails would be waited for.
            os.dup2(reports.reading, reports.writing, inheritable=False)
            self._set_limits(self._reports)
            os.write(gate.writing, b"go")
        return process

    def _set_limits(self, reports: int) -> None:
        """Sets the kernel's limits within the sandbox's user namespace, where they count the bot's processes alone."""
        import resource

        while b"}" not in self._reported and (chunk := os.read(reports, 4096)):
            self._reported += chunk
        limits = {
            resource.RLIMIT_NOFILE: _OPEN_FILES,
            resource.RLIMIT_FSIZE: _LARGEST_FILE,
            resource.RLIMIT_CORE: 0,
        }
        if counts_processes_apart():
            # One over, so that the monitor sees the limit passed, and one for bubblewrap's process in there.
            limits[resource.RLIMIT_NPROC] = self._launch.processes + 2
        with suppress(ValueError, ProcessLookupError):  # bubblewrap has failed, which `ran` will tell.
            first_report = self._reported.partition(b"}")[0] + b"}"
            inner_pid = json.loads(first_report)["child-pid"]
            for kind, most in limits.items():
                _, hard = resource.getrlimit(kind)
                limit = most if hard == resource.RLIM_INFINITY else min(most, hard)
                resource.prlimit(inner_pid, kind, (limit, limit))

    def ran(self) -> bool:
        """Call this once it has ended. False if bubblewrap failed before the command began; no bot can forge that."""
        if self._reports is None:
            return True
        os.set_blocking(self._reports, False)
        with open(self._reports, "rb") as reports:
            return b"exit-code" in self._reported + (reports.read() or b"")
