"""Plays a stream of match requests on this machine."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import trio

from arena.errors import ArenaError, MachineFailure
from arena.matches import MatchRecord, MatchRequest
from arena.referee.play import OnProgress
from arena.runner.cores import share_of_cores
from arena.runner.jobs import Job, Played, job_here, job_process

# The pause before each new try at a void match.
_RETRY_AFTER = (0.1, 0.3, 1.0, 3.0)
# How many batches one job may run ahead of a slow match, when records must keep their order.
_LEAD_PER_JOB = 8
# A series of quick matches goes to a job several at a time, since each trip costs a fifth of such a match.
_BATCH_SECONDS = 0.1
_LARGEST_BATCH = 16


@dataclass(frozen=True)
class Listeners:
    on_record: Callable[[MatchRecord], None]
    on_void: Callable[[MatchRequest, MachineFailure], None]
    on_progress: OnProgress | None = None


async def play_all(
    requests: Iterator[MatchRequest],
    jobs: int,
    listeners: Listeners,
    *,
    in_order: bool = True,
    ready: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """A request is drawn only when a job is free and `ready` has returned, so it may depend on earlier records."""
    room = trio.Semaphore(jobs * _LEAD_PER_JOB)
    early: dict[int, list[MatchRecord]] = {}
    turns = count()
    delivered = 0

    def deliver(turn: int, records: list[MatchRecord]) -> None:
        nonlocal delivered
        early[turn if in_order else delivered] = records
        while delivered in early:
            for record in early.pop(delivered):
                listeners.on_record(record)
            delivered += 1
            room.release()

    async def work(number: int) -> None:
        async with job_here() if jobs == 1 else job_process(share_of_cores(number, jobs)) as job:
            size = 1
            while True:
                await room.acquire()
                if ready:
                    await ready()
                if not (batch := list(islice(requests, size))):
                    return
                turn, began = next(turns), trio.current_time()
                played = zip(batch, await job(batch, listeners.on_progress), strict=True)
                deliver(turn, [await _until_valid(job, request, first, listeners) for request, first in played])
                if in_order and jobs > 1:
                    size = max(1, min(_LARGEST_BATCH, int(_BATCH_SECONDS * size / (trio.current_time() - began))))

    async with trio.open_nursery() as nursery:
        for number in range(jobs):
            nursery.start_soon(work, number)


async def _until_valid(job: Job, request: MatchRequest, played: Played, listeners: Listeners) -> MatchRecord:
    pauses = iter(_RETRY_AFTER)
    while isinstance(played, MachineFailure):
        if (pause := next(pauses, None)) is None:
            raise ArenaError(
                f"Match {request.match} was void {len(_RETRY_AFTER) + 1} times: {played}. No bot is blamed. "
                "Check the machine's memory and its limits on processes and open files, then run again."
            )
        # In a shutdown, our own signal arrives during the pause, and nothing is reported.
        await trio.sleep(pause)
        listeners.on_void(request, played)
        [played] = await job([request], listeners.on_progress)
    return played
