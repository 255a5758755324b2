"""Keeps each connection's troubles to itself.

hypercorn lets an error in one connection end the whole server, never gives up on a peer that does not read, and goes on
buffering a WebSocket that it has closed for being too large. It has no setting for any of these.
"""

from contextlib import suppress
from typing import Any

import hypercorn.trio.run
import trio
from hypercorn.events import Event, RawData
from hypercorn.trio.tcp_server import TCPServer

SEND_PATIENCE = 20
_CLOSE_FRAME = b"\x88"


class _Connection(TCPServer):
    _answered = False

    async def run(self) -> None:
        try:
            with suppress(Exception), trio.CancelScope() as self._life:
                await super().run()
        finally:
            await trio.aclose_forcefully(self.stream)

    async def protocol_send(self, event: Event) -> None:
        if not isinstance(event, RawData):
            await super().protocol_send(event)
            return
        if not self._answered and not event.data.startswith(b"HTTP/"):
            # A peer that opens in HTTP/2 and then says nothing would never be timed out.
            self._life.cancel()
        self._answered = True
        if event.data[:1] == _CLOSE_FRAME:
            self._life.deadline = trio.current_time() + 1
        sent = False
        try:
            with trio.move_on_after(SEND_PATIENCE), suppress(trio.BrokenResourceError, trio.ClosedResourceError):
                async with self.send_lock:
                    await self.stream.send_all(event.data)
                sent = True
        finally:
            # After half a frame, nothing more can be said on this line.
            if not sent:
                self._life.cancel()


def guard_connections() -> None:
    runner: Any = hypercorn.trio.run
    runner.TCPServer = _Connection
