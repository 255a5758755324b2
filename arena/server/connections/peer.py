"""The bytes to and from the other end of one connection."""

from contextlib import suppress

import trio

# A peer that takes longer than this many seconds to accept one write is dropped.
SEND_PATIENCE = 20
_SECONDS_TO_LINGER = 1
_CHUNK_BYTES = 1 << 16
_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError)

Stream = trio.SocketStream | trio.SSLStream[trio.SocketStream]


class Peer:
    """A connected client. Its methods raise nothing when the connection breaks."""

    def __init__(self, stream: Stream) -> None:
        self.is_secure = isinstance(stream, trio.SSLStream)
        socket = stream.transport_stream.socket if isinstance(stream, trio.SSLStream) else stream.socket
        # Each is a host and a port.
        self.address = socket.getpeername()[:2]
        self.our_address = socket.getsockname()[:2]
        # All work for this peer runs in this scope, so cancelling it drops the peer.
        self.lifetime = trio.CancelScope()
        self._stream = stream
        self._sending = trio.Lock()

    async def receive(self, most_bytes: int = _CHUNK_BYTES) -> bytes:
        """Returns the next bytes that arrive, or none once the peer is gone."""
        try:
            return bytes(await self._stream.receive_some(most_bytes))
        except _BROKEN:
            return b""

    async def send(self, data: bytes) -> None:
        """Sends all of the bytes, or drops the peer."""
        is_sent = False
        try:
            with trio.move_on_after(SEND_PATIENCE), suppress(*_BROKEN):
                async with self._sending:
                    await self._stream.send_all(data)
                is_sent = True
        finally:
            # After half a message, nothing more can be said on this connection. That holds for a cancelled send too.
            if not is_sent:
                self.lifetime.cancel()

    async def linger(self) -> None:
        """Discards what still arrives, for a moment. Closing with bytes unread could cut off our last message."""
        with trio.move_on_after(_SECONDS_TO_LINGER), suppress(*_BROKEN):
            if isinstance(self._stream, trio.SocketStream):
                await self._stream.send_eof()
            while await self.receive():
                pass
