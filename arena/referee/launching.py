"""Starts the process of a bot, on whichever system this is."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from arena.model.program import Program
from arena.referee.conversation import Conversation
from arena.sandbox.launches import launch_for
from arena.system.bot_process import BotStarter
from arena.system.processes import new_bot_starter


class Launcher:
    """Starts bots. Get one from `open_launcher`."""

    def __init__(self, starter: BotStarter) -> None:
        self._starter = starter

    async def launch(self, program: Program) -> Conversation:
        """Raises `CannotRun` if the bot's command is at fault, and `MachineFailure` if the machine is."""
        launch = launch_for(program.argv, program.folder or os.getcwd(), program.confinement)
        return Conversation(program, await self._starter.start(launch))


@asynccontextmanager
async def open_launcher() -> AsyncIterator[Launcher]:
    """Abandon each bot before the end of the block, which then waits until they are all gone."""
    starter = new_bot_starter()
    try:
        yield Launcher(starter)
    finally:
        await starter.close()
