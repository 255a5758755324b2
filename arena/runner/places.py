"""Plays a stream of match requests, in whatever places there are for that."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import trio

from arena.model.match import MatchRequest
from arena.runner.jobs import job_here, job_in_a_process
from arena.runner.listeners import Listeners
from arena.runner.match_queue import ONE_AT_A_TIME, BatchSize, MatchQueue
from arena.system.cores import share_of_cores

# A trip to a job process costs a fifth of a quick match.
_LOCAL_BATCH = BatchSize(seconds=0.1, most=16)


class Places(Protocol):
    """Where matches are played: `LocalJobs`, or a cluster's workers."""

    async def work_through(self, queue: MatchQueue) -> None:
        """Feeds the queue to jobs, and returns once every match has been delivered."""


@dataclass(frozen=True)
class LocalJobs:
    """So many matches at once, on this machine."""

    jobs: int = 1

    async def work_through(self, queue: MatchQueue) -> None:
        # A ladder, which needs no order, pairs each match by the latest results, so it takes no batches.
        batch_size = _LOCAL_BATCH if queue.in_order and self.jobs > 1 else ONE_AT_A_TIME
        async with trio.open_nursery() as nursery:
            for number in range(self.jobs):
                job = job_here() if self.jobs == 1 else job_in_a_process(share_of_cores(number, self.jobs))
                nursery.start_soon(queue.feed, job, batch_size)


async def play_all(
    requests: Iterator[MatchRequest],
    places: Places,
    listeners: Listeners,
    *,
    in_order: bool = True,
    ready: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Plays every request. With `in_order`, the records are delivered in the order of their requests.

    A request is drawn only when a job is free and `ready` has returned, so it may depend on earlier records.
    """
    await places.work_through(MatchQueue(requests, listeners, in_order, ready))
