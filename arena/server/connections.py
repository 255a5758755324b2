"""Keeps each connection's troubles to itself.

hypercorn lets an error in one connection end the whole server, never gives up on a peer that does not read, goes on
buffering a WebSocket that it has closed for being too large, and lets any peer switch to HTTP/2, where a silent one is
never timed out. It has no setting for any of these.
"""

from contextlib import suppress
from typing import Any

import hypercorn.protocol
import hypercorn.trio.run
import trio
from hypercorn.events import Event, RawData
from hypercorn.protocol.h11 import H11Protocol
from hypercorn.trio.tcp_server import TCPServer

SEND_PATIENCE = 20
_CLOSE_FRAME = b"\x88"


class _OnlyHttp1(H11Protocol):
    async def _check_protocol(self, event: object) -> None:
        """An offer to upgrade may be ignored. Java's own client makes one with every request."""


class _Connection(TCPServer):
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
    protocols: Any = hypercorn.protocol
    runner.TCPServer, protocols.H11Protocol = _Connection, _OnlyHttp1
