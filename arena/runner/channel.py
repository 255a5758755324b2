"""Values between the runner and one of its own job processes. No bot holds either end."""

import pickle
import socket

import trio


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._stream = trio.SocketStream(trio.socket.from_stdlib_socket(connection))
        self._buffer = bytearray()

    async def send(self, value: object) -> None:
        data = pickle.dumps(value)
        # Half a message would garble all that follow.
        with trio.CancelScope(shield=True):
            try:
                await self._stream.send_all(len(data).to_bytes(4, "big") + data)
            except trio.BrokenResourceError:
                raise EOFError from None

    async def receive(self) -> object:
        """Raises EOFError once the other end is gone."""
        while len(self._buffer) < (end := 4 + int.from_bytes(self._buffer[:4], "big")):
            try:
                chunk = await self._stream.receive_some(1 << 16)
            except trio.BrokenResourceError:
                chunk = b""
            if not chunk:
                raise EOFError
            self._buffer += chunk
        value = pickle.loads(self._buffer[4:end])
        del self._buffer[:end]
        return value

    def close(self) -> None:
        self._stream.socket.close()
