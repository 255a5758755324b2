"""A job process: plays the requests that the runner sends, one at a time, until the runner is gone."""

import os
import socket
import sys
from contextlib import suppress

import trio

from arena.errors import MachineFailure
from arena.matches import MatchRequest
from arena.runner.channel import Channel
from arena.runner.jobs import job_here


async def _serve(channel: Channel) -> None:
    sender, orders = trio.open_memory_channel[tuple[MatchRequest, bool]](1)

    async def take_orders() -> None:
        # Listening goes on during a match, so that a slow one does not outlive the runner.
        with suppress(EOFError):
            while isinstance(order := await channel.receive(), tuple):
                sender.send_nowait(order)
        nursery.cancel_scope.cancel()

    async with job_here() as play, trio.open_nursery() as nursery:
        nursery.start_soon(take_orders)
        async for request, watched in orders:
            try:
                await channel.send(await play(request, channel.send if watched else None))
            except MachineFailure as failure:
                await channel.send(failure)


def main() -> None:
    descriptor, *cores = map(int, sys.argv[1:])
    os.set_inheritable(descriptor, False)
    with suppress(OSError):
        os.sched_setaffinity(0, cores)
    try:
        trio.run(_serve, Channel(socket.socket(fileno=descriptor)))
    except* (EOFError, KeyboardInterrupt):
        pass


if __name__ == "__main__":
    main()
