"""Sends typed values between two of our own processes, under trio."""

import socket
from typing import Generic, TypeVar

import trio

from arena.system.framing import CHUNK_BYTES, Inbox, framed

Sent = TypeVar("Sent")
Received = TypeVar("Received")


class Channel(Generic[Sent, Received]):
    """One end of a connection. The other end is a `Channel[Received, Sent]`.

    Both methods raise EOFError once the other end is gone. They go through trio only when they must wait, because with
    quick bots a trio stream's checkpoints cost a tenth of a match.
    """

    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._socket = connection
        self._inbox: Inbox[Received] = Inbox()
        # If a send is cancelled halfway, the rest goes out with the next one.
        self._unsent = bytearray()

    async def send(self, value: Sent) -> None:
        self._unsent += framed(value)
        while self._unsent:
            try:
                sent = self._socket.send(self._unsent)
            except BlockingIOError:
                await trio.lowlevel.wait_writable(self._socket)
            except ConnectionError:
                raise EOFError from None
            else:
                del self._unsent[:sent]

    async def receive(self) -> Received:
        while not self._inbox.has_value():
            await trio.lowlevel.wait_readable(self._socket)
            try:
                self._inbox.add(self._socket.recv(CHUNK_BYTES))
            except ConnectionError:
                raise EOFError from None
        return self._inbox.take()

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()
