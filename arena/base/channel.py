"""Values between two of our own processes. No bot holds either end.

It goes through trio only when it must wait: with quick bots, a stream's checkpoints took a tenth of a match.
"""

import pickle
import socket
from contextlib import suppress

import trio

from arena.base.framing import framed


class Channel:
    """Both methods raise EOFError once the other end is gone."""

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._socket = connection
        self._received = bytearray()
        # If a send is cancelled halfway, the rest goes out with the next one.
        self._unsent = bytearray()

    async def send(self, value: object) -> None:
        self._unsent += framed(value)
        while self._unsent:
            try:
                del self._unsent[: self._socket.send(self._unsent)]
            except BlockingIOError:
                await trio.lowlevel.wait_writable(self._socket)
            except ConnectionError:
                raise EOFError from None

    async def receive(self) -> object:
        while len(self._received) < (end := 4 + int.from_bytes(self._received[:4], "big")):
            await trio.lowlevel.wait_readable(self._socket)
            chunk = b""
            with suppress(ConnectionError):
                chunk = self._socket.recv(1 << 16)
            if not chunk:
                raise EOFError
            self._received += chunk
        value = pickle.loads(self._received[4:end])
        del self._received[:end]
        return value

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()
