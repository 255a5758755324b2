"""Passes the ladder's feed on to spectators. One that falls behind is dropped, never waited for."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import orjson
import trio

from arena.competition.feed import unix_socket
from arena.competition.feed.backlog import Backlog

_SEND_EVERY = 0.25
# After a read of this size more is on its way, and resting would make the referee drop the relay itself.
_BUSY_BYTES = 1 << 16


@dataclass(eq=False)
class _Spectator:
    backlog: Backlog
    news: trio.Event = field(default_factory=trio.Event)
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


class Relay:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._hello = b""
        self._in_play: dict[str, list[bytes]] = {}
        self.spectators: set[_Spectator] = set()

    async def follow_feed(self) -> None:
        while True:
            with suppress(OSError, trio.BrokenResourceError):
                with unix_socket.address(self._folder) as address:
                    stream = await trio.open_unix_socket(address)
                async with stream:
                    pending = b""
                    busy_until = 0.0
                    while chunk := await stream.receive_some(unix_socket.MAX_BACKLOG_BYTES):
                        *lines, pending = (pending + chunk).split(b"\n")
                        self._pass_on([line + b"\n" for line in lines])
                        if len(chunk) >= _BUSY_BYTES:
                            busy_until = trio.current_time() + _SEND_EVERY
                        await trio.sleep(0 if trio.current_time() < busy_until else _SEND_EVERY)
            # As on the ladder's own machine, a line that ends means that the referee has stopped.
            self._hello, self._in_play = b"", {}
            for spectator in self.spectators:
                spectator.scope.cancel()
            await trio.sleep(0.5)

    def _pass_on(self, lines: list[bytes]) -> None:
        events = [(line, orjson.loads(line)) for line in lines]
        # A match that came and went within one batch could never be shown live.
        unseen = {event["match"] for _, event in events if event["type"] == "finished"} - self._in_play.keys()
        told = [(line, event) for line, event in events if event.get("match") not in unseen]
        for line, event in told:
            if event["type"] == "hello":
                self._hello = line
            elif event["type"] == "finished":
                del self._in_play[event["match"]]
            else:
                self._in_play.setdefault(event["match"], []).append(line)
        for spectator in self.spectators if told else ():
            # Judged before the new lines, which it has had no chance to take.
            if spectator.backlog.is_too_long:
                spectator.scope.cancel()
            for line, _ in told:
                spectator.backlog.add(line)
            spectator.news.set()

    async def show_to(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Returns when the referee stops, or the spectator is dropped."""
        so_far = [self._hello, *(line for lines in self._in_play.values() for line in lines)] if self._hello else []
        spectator = _Spectator(Backlog(so_far, unix_socket.MAX_BACKLOG_BYTES))
        self.spectators.add(spectator)
        try:
            with spectator.scope:
                while True:
                    # In pieces, since a client limits the size of a message, and the server its time to send.
                    while chunk := spectator.backlog.peek():
                        spectator.backlog.drop(len(chunk))
                        await send(chunk.decode().rstrip("\n"))
                    spectator.news = trio.Event()
                    await spectator.news.wait()
        finally:
            self.spectators.remove(spectator)
