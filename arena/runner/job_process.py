"""The program of a job process. It plays the batches that the runner sends, until the runner stops it or is gone."""

import os
import socket
import sys
from contextlib import suppress
from functools import partial

import trio

from arena.base.channel import Channel
from arena.base.signals import open_stop_signals, until_signal
from arena.runner.job_messages import Batch, BatchPlayed, FromJob
from arena.runner.jobs import Job, job_here


def main(connection: socket.socket) -> None:
    """The arguments are the numbers of the cores to keep to."""
    with suppress(OSError):
        os.sched_setaffinity(0, map(int, sys.argv[1:]))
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
