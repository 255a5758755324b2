"""Where bot processes that asked for reuse wait between matches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from arena.base.errors import MachineFailure
from arena.model.program import Program
from arena.referee.conversation import Conversation
from arena.referee.process import Launcher, open_launcher

# Each costs its runtime's memory. Beyond this, the one that has waited longest is sent home.
MAX_WAITING = 16


class Bench:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._waiting: list[tuple[Program, Conversation]] = []
        self._cannot_reuse: set[Program] = set()

    async def call_up(self, program: Program) -> Conversation:
        for index, (waiting, _) in enumerate(self._waiting):
            if waiting == program:
                return self._waiting.pop(index)[1]
        return await self.start_fresh(program)

    async def start_fresh(self, program: Program) -> Conversation:
        return Conversation(await self._launcher.launch(program))

    def trusts(self, program: Program) -> bool:
        return program not in self._cannot_reuse

    def distrust(self, program: Program) -> None:
        """It asked for reuse and could not play a second match. Trying again would only cost time."""
        self._cannot_reuse.add(program)

    async def take_back(self, program: Program, conversation: Conversation) -> None:
        self._waiting.append((program, conversation))
        if len(self._waiting) > MAX_WAITING:
            await _send_home(self._waiting.pop(0)[1])

    async def close(self) -> None:
        try:
            async with trio.open_nursery() as nursery:
                for _, conversation in self._waiting:
                    nursery.start_soon(_send_home, conversation)
        finally:
            for _, conversation in self._waiting:
                conversation.process.abandon()


async def _send_home(conversation: Conversation) -> None:
    conversation.process.ask_to_quit()
    with suppress(MachineFailure):  # Its matches are over, so there is nothing to void.
        await conversation.process.ending()


@asynccontextmanager
async def open_bench() -> AsyncIterator[Bench]:
    """No bot outlives the block."""
    async with open_launcher() as launcher:
        bench = Bench(launcher)
        try:
            yield bench
        finally:
            await bench.close()
