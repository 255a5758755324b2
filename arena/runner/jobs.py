"""Places to play a match: this process, or a job process. Each plays one match at a time."""

import gc
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

import trio

from arena.base.channel import Channel
from arena.base.errors import MachineFailure
from arena.model.match import MatchRecord, MatchRequest
from arena.model.playback import Progress
from arena.referee.play import OnProgress, play_match
from arena.referee.process_pool import Bench, open_bench

# A match's record, or why it is void.
Played = MatchRecord | MachineFailure
Job = Callable[[list[MatchRequest], OnProgress | None], Awaitable[list[Played]]]


@asynccontextmanager
async def job_here() -> AsyncIterator[Job]:
    # What was imported stays for good. Without this, each full collection would walk it all while clocks run.
    gc.freeze()
    async with open_bench() as bench:
        yield partial(_play_in_turn, bench)


async def _play_in_turn(bench: Bench, requests: list[MatchRequest], on_progress: OnProgress | None) -> list[Played]:
    played: list[Played] = []
    for request in requests:
        try:
            played.append(await play_match(request, bench, on_progress))
        except MachineFailure as failure:
            played.append(failure)
    return played


@asynccontextmanager
async def job_process(cores: list[int]) -> AsyncIterator[Job]:
    job = _JobProcess(cores)
    try:
        yield job.play
    finally:
        await job.stop()


class _JobProcess:
    def __init__(self, cores: list[int]) -> None:
        self._cores = cores
        self._running: tuple[trio.Process, Channel] | None = None

    async def play(self, requests: list[MatchRequest], on_progress: OnProgress | None) -> list[Played]:
        try:
            _, channel = self._running = self._running or await self._start()
            await channel.send((requests, on_progress is not None))
            while isinstance(news := await channel.receive(), Progress) and on_progress:
                await on_progress(news)
        except (EOFError, OSError) as error:
            await self.stop()
            return [MachineFailure(f"a job process was lost{f': {error}' if str(error) else ''}")] * len(requests)
        assert isinstance(news, list)
        return news

    async def _start(self) -> tuple[trio.Process, Channel]:
        ours, theirs = socket.socketpair()
        with ours, theirs, trio.CancelScope(shield=True):
            process = await trio.lowlevel.open_process(
                # -P: a file in the current folder must not stand in for one of our modules.
                [sys.executable, "-P", "-m", "arena.runner.job", *map(str, [theirs.fileno(), *self._cores])],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
            channel = Channel(ours.dup())
        return process, channel

    async def stop(self) -> None:
        if self._running:
            (process, channel), self._running = self._running, None
            channel.close()
            with trio.CancelScope(shield=True):
                assert process.stdin
                await process.stdin.aclose()
                with trio.move_on_after(10):
                    await process.wait()
                process.kill()
                await process.wait()
