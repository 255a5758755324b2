"""A build on macOS or Windows."""

import subprocess
from typing import IO

from arena.system.launch import Launch, memory_excess
from arena.system.portable.trees import open_trees


class PortableCommand:
    """A `Command` that has a tree of its own."""

    def __init__(self, launch: Launch, output: IO[bytes]) -> None:
        self._launch = launch
        self._trees = open_trees()
        self._tree = self._trees.new_tree()
        try:
            argv, options = self._tree.spawning(launch)
            self._process = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
            self._tree.adopt(self._process.pid)
        except BaseException:
            self._tree.kill()
            self._trees.close()
            raise

    def wait(self, seconds: float) -> int | None:
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def excess(self) -> str | None:
        if not self._launch.memory:
            return None
        return memory_excess(self._launch, self._tree.megabytes(self._launch.memory))

    def close(self) -> bool:
        self._tree.kill()
        self._process.wait()
        self._trees.close()
        return True
