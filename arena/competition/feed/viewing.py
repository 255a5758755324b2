"""Connects to a ladder's feed: under asyncio for the dashboard, and under trio for the server.

Both functions raise OSError if the ladder is not running, or if whoever answers cannot show that it is the referee.
"""

import asyncio
import hmac
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from arena.competition.feed.address import FEED
from arena.competition.feed.backlog import MAX_BACKLOG_BYTES
from arena.system import local_sockets
from arena.system.endpoints import Secrets

if TYPE_CHECKING:
    import trio

SECONDS_FOR_REFEREE_TO_ANSWER = 10.0


def _check_answer(answer: bytes, secrets: Secrets) -> None:
    if not hmac.compare_digest(answer, secrets.server):
        raise ConnectionError("This is not the ladder's referee.")


@asynccontextmanager
async def feed_for_asyncio(folder: Path) -> AsyncIterator[asyncio.StreamReader]:
    with local_sockets.endpoint(folder, FEED) as (family, address, secrets):
        connection = socket.socket(family)
        try:
            connection.setblocking(False)
            await asyncio.get_running_loop().sock_connect(connection, address)
            reader, writer = await asyncio.open_connection(sock=connection, limit=MAX_BACKLOG_BYTES)
        except BaseException:
            connection.close()
            raise
    try:
        writer.write(secrets.client)
        try:
            async with asyncio.timeout(SECONDS_FOR_REFEREE_TO_ANSWER):
                answer = await reader.readexactly(len(secrets.server))
        except asyncio.IncompleteReadError as error:
            answer = error.partial
        _check_answer(answer, secrets)
        yield reader
    finally:
        writer.close()


@asynccontextmanager
async def feed_for_trio(folder: Path) -> AsyncIterator["trio.socket.SocketType"]:
    # The dashboard imports this module too, and need not load trio.
    import trio

    with (
        local_sockets.endpoint(folder, FEED) as (family, address, secrets),
        trio.socket.socket(family) as connection,
    ):
        await connection.connect(address)
        if secrets.client:
            # So few bytes go into a new connection in one piece.
            await connection.send(secrets.client)
        answer = b""
        with trio.move_on_after(SECONDS_FOR_REFEREE_TO_ANSWER):
            while len(answer) < len(secrets.server):
                chunk = await connection.recv(len(secrets.server) - len(answer))
                if not chunk:
                    break
                answer += chunk
        _check_answer(answer, secrets)
        yield connection
