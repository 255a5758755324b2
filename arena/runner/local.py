"""Plays a stream of match requests on this machine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import trio

from arena.errors import ArenaError, MachineFailure
from arena.matches import MatchRecord, MatchRequest
from arena.referee.play import OnProgress
from arena.runner.cores import share_of_cores
from arena.runner.jobs import Job, job_here, job_process

# The pause before each new try at a void match.
_RETRY_AFTER = (0.1, 0.3, 1.0, 3.0)
# How far one job may run ahead of a slow match, when records must keep their order.
_LEAD_PER_JOB = 32


@dataclass(frozen=True)
class Listeners:
    on_record: Callable[[MatchRecord], None]
    on_void: Callable[[MatchRequest, MachineFailure], None]
    on_progress: OnProgress | None = None


async def play_all(requests: Iterator[MatchRequest], jobs: int, listeners: Listeners, *, in_order: bool = True) -> None:
    """Each request is drawn only when a job is free, so it may depend on the records before it."""
    tickets = enumerate(requests)
    room = trio.Semaphore(jobs * _LEAD_PER_JOB)
    early: dict[int, MatchRecord] = {}
    delivered = 0

    def deliver(ticket: int, record: MatchRecord) -> None:
        nonlocal delivered
        early[ticket if in_order else delivered] = record
        while delivered in early:
            listeners.on_record(early.pop(delivered))
            delivered += 1
            room.release()

    async def work(number: int) -> None:
        async with job_here() if jobs == 1 else job_process(share_of_cores(number, jobs)) as job:
            await room.acquire()
            for ticket, request in tickets:
                deliver(ticket, await _play_until_valid(job, request, listeners))
                await room.acquire()

    async with trio.open_nursery() as nursery:
        for number in range(jobs):
            nursery.start_soon(work, number)


async def _play_until_valid(job: Job, request: MatchRequest, listeners: Listeners) -> MatchRecord:
    pauses = iter(_RETRY_AFTER)
    while True:
        try:
            return await job(request, listeners.on_progress)
        except MachineFailure as failure:
            if (pause := next(pauses, None)) is None:
                raise ArenaError(
                    f"Match {request.match} was void {len(_RETRY_AFTER) + 1} times: {failure}. No bot is blamed. "
                    "Check the machine's memory and its limits on processes and open files, then run again."
                ) from None
            # In a shutdown, our own signal arrives during the pause, and nothing is reported.
            await trio.sleep(pause)
            listeners.on_void(request, failure)
