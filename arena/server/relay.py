"""Passes the ladder's feed on to spectators. One that falls behind is dropped, never waited for."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import trio

from arena import feed_socket

_SEND_EVERY = 0.25
_MOST_BEHIND = 1 << 20


@dataclass(eq=False)
class _Spectator:
    # The texts are shared, so a backlog costs only its list.
    backlog: list[str]
    behind: int = 0
    news: trio.Event = field(default_factory=trio.Event)
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)


class Relay:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._hello = ""
        self._in_play: dict[str, list[str]] = {}
        self.spectators: set[_Spectator] = set()

    async def follow_feed(self) -> None:
        while True:
            with suppress(OSError, trio.BrokenResourceError):
                with feed_socket.address(self._folder) as address:
                    stream = await trio.open_unix_socket(address)
                async with stream:
                    pending = b""
                    while chunk := await stream.receive_some(feed_socket.MAX_BACKLOG_BYTES):
                        *lines, pending = (pending + chunk).split(b"\n")
                        self._pass_on([line.decode() for line in lines])
                        await trio.sleep(_SEND_EVERY if len(chunk) < 1 << 16 else 0)
            # As on the ladder's own machine, a line that ends means that the referee has stopped.
            self._hello, self._in_play = "", {}
            for spectator in self.spectators:
                spectator.scope.cancel()
            await trio.sleep(0.5)

    def _pass_on(self, lines: list[str]) -> None:
        events = [(line, json.loads(line)) for line in lines]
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
        if text := "\n".join(line for line, _ in told):
            for spectator in self.spectators:
                spectator.backlog.append(text)
                spectator.behind += len(text)
                spectator.news.set()
                if spectator.behind > _MOST_BEHIND + len(text):
                    spectator.scope.cancel()

    async def show_to(self, send: Callable[[str], Awaitable[None]]) -> None:
        """Returns when the referee stops, or the spectator is dropped."""
        so_far = "\n".join([self._hello, *(line for lines in self._in_play.values() for line in lines)])
        self.spectators.add(spectator := _Spectator([so_far] if self._hello else []))
        try:
            with spectator.scope:
                while True:
                    backlog, spectator.backlog, spectator.behind, spectator.news = (
                        spectator.backlog,
                        [],
                        0,
                        trio.Event(),
                    )
                    for text in backlog:
                        await send(text)
                    await spectator.news.wait()
        finally:
            self.spectators.remove(spectator)
