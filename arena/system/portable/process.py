"""A running bot on macOS or Windows. There is no supervisor process, so tasks of the referee's do that work."""

import math
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import trio

from arena.system.bot_process import BotProcess
from arena.system.launch import LONGEST_REST, Ending, Launch, LogTail, memory_excess, rest_between_looks
from arena.system.portable.pipes import Input, Output
from arena.system.portable.tree import Tree
from arena.system.readings import NEVER_WAITED, Activity, Reading

# Once the bot is dead, its pipes end at once, unless a process that has escaped us holds them.
_LAST_WORDS_PATIENCE = 1.0
# How long a read of stderr is given to arrive, before the log is taken.
_LOG_PATIENCE = 0.002
# A bot counts as computing if it has used this share of a core between the last few looks.
_BUSY_SHARE = 0.1
_LOOKS_KEPT = 3


class _CpuLook(NamedTuple):
    """The CPU time that the bot had used at one moment."""

    at: float
    seconds: float


class PortableProcess(BotProcess):
    """`supervise` must run in a task for as long as the bot lives."""

    def __init__(self, process: trio.Process, tree: Tree, launch: Launch) -> None:
        self.gone = trio.Event()
        self._process = process
        self._tree = tree
        self._launch = launch
        self._input = Input()
        self._output = Output()
        self._log = LogTail()
        # When this is cancelled, the bot is killed.
        self._life = trio.CancelScope()
        self._status: int | None = None
        self._excess: str | None = None
        self._cpu_looks = deque([_CpuLook(trio.current_time(), 0.0)], maxlen=_LOOKS_KEPT)

    async def supervise(self) -> None:
        """Moves the bytes of the three pipes, and returns once the bot and its descendants are gone."""
        process = self._process
        assert process.stdin
        assert process.stdout
        assert process.stderr
        try:
            async with trio.open_nursery() as readers:
                readers.start_soon(self._output.pump, process.stdout)
                readers.start_soon(self._pump_log, process.stderr)
                await self._live(process.stdin)
                self._tree.kill()
                self._output.take_in_the_rest()
                readers.cancel_scope.deadline = trio.current_time() + _LAST_WORDS_PATIENCE
        finally:
            self._tree.kill()
            with trio.move_on_after(_LAST_WORDS_PATIENCE, shield=True):
                await process.wait()
            for pipe in (process.stdin, process.stdout, process.stderr):
                await trio.aclose_forcefully(pipe)
            self._output.end()
            self.gone.set()

    async def _live(self, stdin: trio.abc.SendStream) -> None:
        """Returns when the bot has exited, or is to be killed."""
        with self._life:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._input.pump, stdin)
                nursery.start_soon(self._measure)
                self._status = await self._process.wait()
                nursery.cancel_scope.cancel()

    async def _pump_log(self, stderr: trio.abc.ReceiveStream) -> None:
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for chunk in stderr:
                self._log.add(bytes(chunk))

    async def _measure(self) -> None:
        """Looks at the tree now and then, to hold it to its memory, and to find descendants while they have parents."""
        rest = rest_between_looks(self._launch, used=0)
        while self._excess is None:
            await trio.sleep(rest)
            if trio.current_time() >= self._cpu_looks[-1].at + LONGEST_REST:
                self._cpu_looks.append(_CpuLook(trio.current_time(), self._tree.cpu_seconds()))
            if self._launch.memory:
                used = self._tree.megabytes(self._launch.memory)
                self._excess = memory_excess(self._launch, used)
                rest = rest_between_looks(self._launch, used)
        self._life.cancel()

    def write(self, data: bytes = b"") -> None:
        self._input.add(data)

    @property
    def has_closed_stdin(self) -> bool:
        return self._input.is_broken

    @property
    def backed_up(self) -> bool:
        return self._input.is_backed_up

    def read(self, most: int) -> bytes:
        return self._output.take(most)

    async def await_output(self) -> None:
        await self._output.wait()

    def descriptor(self) -> None:
        return None

    def read_cpu(self) -> Reading:
        return NEVER_WAITED

    def activity(self) -> Activity:
        earlier = self._cpu_looks[0]
        used = self._tree.cpu_seconds() - earlier.seconds
        is_computing = used > _BUSY_SHARE * (trio.current_time() - earlier.at)
        return Activity(self._tree.is_stopped(), is_computing, has_read_request=None)

    async def take_log(self) -> str:
        await trio.sleep(_LOG_PATIENCE)
        return self._log.take()

    def close_stdin(self) -> None:
        self._input.close()

    def kill_after(self, seconds: float) -> None:
        self._life.deadline = trio.current_time() + seconds

    async def wait_until_gone(self) -> Ending:
        await self.gone.wait()
        return Ending(self._status, self._log.take(), self._excess)

    def abandon(self) -> None:
        self._life.deadline = -math.inf
