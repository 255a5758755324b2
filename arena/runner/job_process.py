"""The program of a job process. It plays the batches that the runner sends, until the runner stops it or is gone."""

import socket
import sys
from functools import partial

import trio

from arena.runner.job_messages import Batch, BatchPlayed, FromJob
from arena.runner.jobs import Job, job_here
from arena.system.channel import Channel
from arena.system.cores import keep_to_cores
from arena.system.signals import open_stop_signals, until_signal


def main(connection: socket.socket) -> None:
    """The arguments are the numbers of the cores to keep to."""
    keep_to_cores([int(core) for core in sys.argv[1:]])
    try:
        trio.run(_serve, Channel(connection))
    except* (EOFError, KeyboardInterrupt):
        pass


async def _serve(channel: Channel[FromJob, Batch]) -> None:
    # The job is opened outside of what a signal cancels, so that its idle bots still get their time to quit.
    with open_stop_signals() as signals:
        async with job_here() as job:
            await until_signal(signals, partial(_play_batches, job, channel))


async def _play_batches(job: Job, channel: Channel[FromJob, Batch]) -> None:
    while True:
        batch = await channel.receive()
        on_progress = channel.send if batch.watched else None
        matches = await job(batch.requests, on_progress)
        await channel.send(BatchPlayed(matches))
