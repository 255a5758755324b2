"""A build on Linux."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import os
import signal
import subprocess
from typing import IO

from arena.system.launch import Launch
from arena.system.linux.monitor import Monitor
from arena.system.linux.starting import Started


class LinuxCommand:
    """A `Command`, in the sandbox or not."""

    def __init__(self, launch: Launch, output: IO[bytes]) -> None:
        self._started = Started(launch, subprocess.DEVNULL, output.fileno(), output.fileno())
        self._process = self._started.process
        self._monitor = Monitor(self._process.pid, launch)

    def wait(self, seconds: float) -> int | None:
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def excess(self) -> str | None:
        return self._monitor.excess()

    def close(self) -> bool:
        # Until it is reaped, the id of its group cannot have passed to a stranger.
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        return self._started.ran()
