"""The console's end of the connection to its referee. It runs on asyncio, as the screens do."""

import asyncio
import socket
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from arena.base.errors import ArenaError
from arena.human.messages import GameSetup, ToConsole, ToReferee
from arena.system.children import connected_child
from arena.system.framing import CHUNK_BYTES, Inbox, framed


class Link(Protocol):
    """What the game's screen needs of a referee, whether that is on this machine or behind a server."""

    def send(self, message: ToReferee) -> None: ...

    async def receive(self) -> ToConsole:
        """Returns the next message, of which the record is the last. Raises `ArenaError` if the match cannot go on."""


class _ProcessLink:
    """A `Link` to the process of `referee.py`."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._inbox: Inbox[ToConsole | ArenaError] = Inbox()

    def send(self, message: GameSetup | ToReferee) -> None:
        self._writer.write(framed(message))

    async def receive(self) -> ToConsole:
        try:
            while not self._inbox.has_value():
                self._inbox.add(await self._reader.read(CHUNK_BYTES))
        except (EOFError, ConnectionError):
            raise ArenaError("The referee has stopped.") from None
        message = self._inbox.take()
        if isinstance(message, ArenaError):
            raise message
        return message


@asynccontextmanager
async def open_link(setup: GameSetup) -> AsyncIterator[Link]:
    """Starts a referee for the game. When the block ends, it sees the connection close, saves, and stops its bots."""
    referee, connection = connected_child("arena.human.referee", stderr=subprocess.DEVNULL)
    with connection:
        try:
            reader, writer = await asyncio.open_connection(sock=connection.dup())
            try:
                link = _ProcessLink(reader, writer)
                link.send(setup)
                yield link
            finally:
                writer.transport.abort()
        finally:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            # The wait is in a thread, which the program joins at exit even if this task has been cancelled.
            asyncio.get_running_loop().run_in_executor(None, referee.wait)
