"""A job process: plays the requests that the runner sends, one at a time, until the runner is gone."""

import os
import socket
import sys
from contextlib import suppress

import trio

from arena.base.channel import Channel
from arena.runner.jobs import job_here


async def _serve(channel: Channel) -> None:
    async def stop_with_the_runner() -> None:
        # Nothing is ever written to stdin. It ends when the runner gives up on this match, or dies.
        await trio.lowlevel.wait_readable(0)
        nursery.cancel_scope.cancel()

    async with job_here() as play, trio.open_nursery() as nursery:
        nursery.start_soon(stop_with_the_runner)
        while isinstance(order := await channel.receive(), tuple):
            requests, watched = order
            await channel.send(await play(requests, channel.send if watched else None))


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
