"""The server's end of the process that referees one unrated match."""

import math
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, suppress
from typing import NamedTuple

import trio

from arena.base.errors import MachineFailure
from arena.competition.unrated.messages import ForGuest, ToReferee, ToServer, UnratedMatch, Void
from arena.model.match import MatchRecord
from arena.system.channel import Channel
from arena.system.children import connected_child

ServerChannel = Channel[ToReferee, ToServer]
# Gives a channel to a new referee, for the length of a block.
StartReferee = Callable[[], AbstractAsyncContextManager[ServerChannel]]


class RefereeStopped(MachineFailure):
    """The referee's process ended before its match did."""


class _Outgoing(NamedTuple):
    """A message that waits for its turn on the channel."""

    message: ToReferee
    written: trio.Event


@asynccontextmanager
async def referee_process() -> AsyncIterator[ServerChannel]:
    """Starts a referee. When the block ends, the process is gone, and so are its bots."""
    child, connection = connected_child("arena.competition.unrated.referee")
    try:
        with closing(ServerChannel(connection)) as channel:
            yield channel
    finally:
        child.ask_to_stop()
        await child.ended()


class RefereeLink:
    """Has one match played, and carries the messages of its guests meanwhile."""

    def __init__(self, start_referee: StartReferee = referee_process) -> None:
        self._start_referee = start_referee
        self._queue, self._queued = trio.open_memory_channel[_Outgoing](math.inf)

    async def send(self, message: ToReferee) -> None:
        """Returns once the message is written, so a guest cannot pile messages up. Cancelling does not take it back."""
        written = trio.Event()
        self._queue.send_nowait(_Outgoing(message, written))
        await written.wait()

    async def play(self, match: UnratedMatch, pass_on: Callable[[ForGuest], None] = lambda _: None) -> MatchRecord:
        """Returns the match's record, or raises `MachineFailure` if the match is void."""
        async with self._start_referee() as channel, trio.open_nursery() as nursery:
            nursery.start_soon(self._keep_sending, channel, match)
            ending = await _pass_on_until_the_end(channel, pass_on)
            nursery.cancel_scope.cancel()
        if ending is None:
            raise RefereeStopped("the referee stopped before the match was over")
        if isinstance(ending, Void):
            raise MachineFailure(ending.reason)
        return ending

    async def _keep_sending(self, channel: ServerChannel, match: UnratedMatch) -> None:
        # If the referee is gone, the receiving task learns that too, and reports it.
        with suppress(EOFError):
            await channel.send(match)
            async for outgoing in self._queued:
                await channel.send(outgoing.message)
                outgoing.written.set()


async def _pass_on_until_the_end(
    channel: ServerChannel, pass_on: Callable[[ForGuest], None]
) -> MatchRecord | Void | None:
    """Returns the referee's last message, or None if it died without sending one."""
    while True:
        try:
            message = await channel.receive()
        except EOFError:
            return None
        if isinstance(message, MatchRecord | Void):
            return message
        pass_on(message)
