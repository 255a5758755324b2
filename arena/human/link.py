"""The console's end of its referee, on asyncio."""

import asyncio
import pickle
import socket
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from arena.base.children import connected_child
from arena.base.errors import ArenaError
from arena.base.framing import framed
from arena.human.messages import GameSetup, ToConsole, ToReferee


class Link(Protocol):
    def send(self, message: ToReferee) -> None: ...

    async def receive(self) -> ToConsole:
        """The record comes last."""


class _HostLink:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    def send(self, message: GameSetup | ToReferee) -> None:
        self._writer.write(framed(message))

    async def receive(self) -> ToConsole:
        try:
            size = int.from_bytes(await self._reader.readexactly(4), "big")
            message: ToConsole | ArenaError = pickle.loads(await self._reader.readexactly(size))
        except (asyncio.IncompleteReadError, ConnectionError):
            raise ArenaError("The referee has stopped.") from None
        if isinstance(message, ArenaError):
            raise message
        return message


@asynccontextmanager
async def open_link(game_setup: GameSetup) -> AsyncIterator[Link]:
    """When the block ends, the referee sees the line close, and stops its bots."""
    host, ours = connected_child("arena.human.host", stderr=subprocess.DEVNULL)
    with ours:
        try:
            reader, writer = await asyncio.open_unix_connection(sock=ours.dup())
            try:
                link = _HostLink(reader, writer)
                link.send(game_setup)
                yield link
            finally:
                writer.transport.abort()
        finally:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)
            # In a thread, which the program waits for at exit, even if this task has been cancelled.
            asyncio.get_running_loop().run_in_executor(None, host.wait)
