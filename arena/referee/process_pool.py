"""Keeps bot processes between matches, for the bots that ask to be reused. Starting a process costs several matches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio

from arena.base.errors import MachineFailure
from arena.model.program import Program
from arena.referee.conversation import Conversation
from arena.referee.launching import Launcher, open_launcher

# Each idle process costs its runtime's memory. Beyond this many, the one that has waited longest is ended.
MAX_WAITING = 16


class ProcessPool:
    """Hands out a process for each seat. Get one from `open_process_pool`."""

    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        # The one that has waited longest comes first.
        self._idle: list[Conversation] = []
        self._cannot_reuse: set[Program] = set()

    async def take(self, program: Program) -> Conversation:
        """Returns an idle process of that bot if there is one, and otherwise starts one."""
        for index, conversation in enumerate(self._idle):
            if conversation.program == program:
                return self._idle.pop(index)
        return await self.start_fresh(program)

    async def start_fresh(self, program: Program) -> Conversation:
        return await self._launcher.launch(program)

    def may_reuse(self, program: Program) -> bool:
        return program not in self._cannot_reuse

    def stop_reusing(self, program: Program) -> None:
        """For a bot that asked for reuse and could not play a second match. Trying again would only cost time."""
        self._cannot_reuse.add(program)

    async def give_back(self, conversation: Conversation) -> None:
        self._idle.append(conversation)
        if len(self._idle) > MAX_WAITING:
            await _end(self._idle.pop(0))

    async def close(self) -> None:
        """Gives every idle bot its time to quit. If this is cancelled, they are killed at once."""
        try:
            async with trio.open_nursery() as nursery:
                for conversation in self._idle:
                    nursery.start_soon(_end, conversation)
        finally:
            for conversation in self._idle:
                conversation.process.abandon()


async def _end(conversation: Conversation) -> None:
    conversation.process.ask_to_quit()
    with suppress(MachineFailure):  # Its matches are over, so there is nothing to void.
        await conversation.process.ending()


@asynccontextmanager
async def open_process_pool() -> AsyncIterator[ProcessPool]:
    """No bot that the pool starts outlives the block."""
    async with open_launcher() as launcher:
        pool = ProcessPool(launcher)
        try:
            yield pool
        finally:
            await pool.close()
