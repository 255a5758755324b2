"""Jobs. A job plays one match at a time, either in this process or in a process of its own."""

import gc
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import trio

from arena.base.errors import MachineFailure
from arena.model.match import MatchRequest
from arena.referee.play import OnProgress, play_match
from arena.referee.process_pool import ProcessPool, open_process_pool
from arena.runner.job_messages import Batch, BatchPlayed, FromJob, Played
from arena.system.channel import Channel
from arena.system.children import Child, connected_child

Job = Callable[[list[MatchRequest], OnProgress | None], Awaitable[list[Played]]]

# How many seconds a job process has to stop its bots and exit, before it is killed.
_TIME_TO_STOP = 10


@asynccontextmanager
async def job_here() -> AsyncIterator[Job]:
    """A job that plays in this process."""
    # What was imported stays for good. Without this, each full collection would walk it all while clocks run.
    gc.freeze()
    async with open_process_pool() as pool:
        yield partial(_play_in_turn, pool)


async def _play_in_turn(
    pool: ProcessPool, requests: list[MatchRequest], on_progress: OnProgress | None
) -> list[Played]:
    played: list[Played] = []
    for request in requests:
        try:
            played.append(await play_match(request, pool, on_progress))
        except MachineFailure as failure:
            played.append(failure)
    return played


@asynccontextmanager
async def job_in_a_process(cores: list[int]) -> AsyncIterator[Job]:
    """A job that plays in a child process, on those cores."""
    job = _ReplaceableJob(cores)
    try:
        yield job.play
    finally:
        await job.stop()


class _JobProcess:
    """Our end of one job process."""

    def __init__(self, cores: list[int]) -> None:
        self._child: Child
        self._child, connection = connected_child("arena.runner.job_process", *cores)
        self._channel: Channel[Batch, FromJob] = Channel(connection)

    async def play(self, requests: list[MatchRequest], on_progress: OnProgress | None) -> list[Played]:
        await self._channel.send(Batch(requests, watched=on_progress is not None))
        while True:
            message = await self._channel.receive()
            if isinstance(message, BatchPlayed):
                return message.matches
            if on_progress:
                await on_progress(message)

    async def stop(self) -> None:
        self._channel.close()
        self._child.ask_to_stop()
        with trio.move_on_after(_TIME_TO_STOP, shield=True):
            while self._child.status() is None:
                await trio.sleep(0.002)
        self._child.kill()


class _ReplaceableJob:
    """Starts its process at the first batch, and again after one is lost. The lost batch's matches are void."""

    def __init__(self, cores: list[int]) -> None:
        self._cores = cores
        self._process: _JobProcess | None = None

    async def play(self, requests: list[MatchRequest], on_progress: OnProgress | None) -> list[Played]:
        try:
            if self._process is None:
                self._process = _JobProcess(self._cores)
            return await self._process.play(requests, on_progress)
        except (EOFError, OSError) as error:
            await self.stop()
            reason = f"a job process was lost: {error}" if str(error) else "a job process was lost"
            return [MachineFailure(reason)] * len(requests)

    async def stop(self) -> None:
        process = self._process
        self._process = None
        if process:
            await process.stop()
