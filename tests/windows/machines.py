"""Runs the real `arena` command, on this system or under Wine. It uses nothing that only Linux has."""

import json
import os
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil

from arena.system.which import PORTABLE_VARIABLE
from tests.windows.rig import wine

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"
# Set to a fresh value for each test, and so inherited by exactly the processes that the test started.
MARK = "ARENA_TEST_MARK"
# For a command whose clocks are not under test. With wall clocks, a busy machine would otherwise cause timeouts.
PATIENT = ("--start-time", "120", "--move-time", "60")

_COMMAND_SECONDS = 300
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Said(NamedTuple):
    """What a command printed."""

    stdout: str
    stderr: str


@dataclass(frozen=True)
class Machine:
    """An installed arena. Commands run in the current folder, so give them relative paths."""

    is_windows: bool
    arena_command: list[str]
    python_command: list[str]
    environment: dict[str, str]

    def arena(self, *words, status=0):
        """Runs the command to its end. Its status must be the given one, and its output UTF-8 with LF."""
        with self.started(*words) as process:
            said = finish(process, status)
        assert "\r" not in said.stdout + said.stderr
        return said

    def python(self, program, *words):
        """Runs a program from `programs/` to its end, and returns what it printed."""
        with self._started([*self.python_command, PROGRAMS / program, *words]) as process:
            return finish(process).stdout

    def started(self, *words):
        """Runs the command in the background, until the block ends."""
        return self._started([*self.arena_command, *words])

    @contextmanager
    def _started(self, words):
        environment = {**self.environment, MARK: os.environ[MARK], **self._own_state_folder()}
        with subprocess.Popen([str(word) for word in words], env=environment, **_PIPES) as process:
            try:
                yield process
            finally:
                process.kill()

    def _own_state_folder(self):
        """Keeps saved games and the like beside the test's folder, away from those of whoever runs the tests."""
        folder = str(Path.cwd().parent / "state")
        on_windows = folder if sys.platform == "win32" else wine.windows_path(folder)
        names = ("XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME")
        return {**dict.fromkeys(names, folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": on_windows}


def finish(process, status=0):
    stdout, stderr = process.communicate(timeout=_COMMAND_SECONDS)
    said = Said(stdout.decode("utf-8"), stderr.decode("utf-8"))
    assert process.returncode == status, said.stdout + said.stderr
    assert "Traceback" not in said.stderr, said.stderr
    return said


def under_wine():
    return Machine(
        is_windows=True,
        arena_command=["wine", str(wine.SCRIPTS / "arena.exe")],
        python_command=["wine", str(wine.SCRIPTS / "python.exe")],
        environment=wine.environment(),
    )


def native(*, portable):
    """The arena that is installed beside pytest. `portable` has Linux run bots as macOS does."""
    scripts = sysconfig.get_path("scripts")
    environment = {
        **wine.inherited_variables(),
        "PATH": scripts + os.pathsep + os.environ["PATH"],
        PORTABLE_VARIABLE: "1" if portable else "0",
    }
    return Machine(sys.platform == "win32", [os.path.join(scripts, "arena")], [sys.executable], environment)


def _marked_processes():
    """Each process that this test has started and that still lives, with its command line."""
    found = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and process.environ().get(MARK) == os.environ[MARK]:
                found[process] = " ".join(process.cmdline())
    return {process: line for process, line in found.items() if not wine.is_part_of_wine(line)}


def living_processes():
    return list(_marked_processes().values())


def kill_leftovers():
    for process in _marked_processes():
        with suppress(psutil.Error):
            process.kill()


def eventually(condition, seconds=120):
    """Waits until `condition()` is true. The test fails if that takes too long."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"It never happened. These are running: {living_processes()}"
        time.sleep(0.1)


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def read_replays(path):
    return json_lines(Path(path).read_bytes().decode("utf-8"))


def faults(results):
    """The set of the faults of all seats, in result lines or replays. It is {None} if no seat has one."""
    return {seat["fault"] and str(seat["fault"]) for result in results for seat in result["seats"]}
