"""Plays a stream of match requests, on this machine or on a cluster."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass
from itertools import count, islice

import trio

from arena.base.cores import share_of_cores
from arena.base.errors import ArenaError, MachineFailure, Unplayable
from arena.cluster.address import Cluster
from arena.model.match import MatchRecord, MatchRequest
from arena.referee.play import OnProgress
from arena.runner.job_messages import Played
from arena.runner.jobs import Job, job_here, job_in_a_process

# The pause before each new try at a void match.
_RETRY_AFTER = (0.1, 0.3, 1.0, 3.0)
# How many batches one job may run ahead of a slow match, when records must keep their order.
_LEAD_PER_JOB = 8
# The seconds and the matches of a batch. A trip to a job process costs a fifth of a quick match, and one through
# Dask several such matches.
_LOCAL_BATCH, _CLUSTER_BATCH = (0.1, 16), (2.0, 128)


@dataclass(frozen=True)
class Places:
    """Where matches are played: so many jobs here, or a cluster's workers."""

    jobs: int = 1
    cluster: Cluster | None = None


@dataclass(frozen=True)
class Listeners:
    # Gets the records of a batch together, so that a store can take them in one transaction.
    on_records: Callable[[list[MatchRecord]], None]
    on_void: Callable[[MatchRequest, MachineFailure], None]
    on_start: Callable[[MatchRequest], None] = lambda _: None
    on_progress: OnProgress | None = None
    # If there is one, a match that no worker can play is dropped. Otherwise it waits for a worker that can.
    on_dropped: Callable[[MatchRequest, Unplayable], None] | None = None


def one_by_one(on_record: Callable[[MatchRecord], None]) -> Callable[[list[MatchRecord]], None]:
    def on_records(records: list[MatchRecord]) -> None:
        for record in records:
            on_record(record)

    return on_records


async def play_all(
    requests: Iterator[MatchRequest],
    places: Places,
    listeners: Listeners,
    *,
    in_order: bool = True,
    ready: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """A request is drawn only when a job is free and `ready` has returned, so it may depend on earlier records."""
    batching = _CLUSTER_BATCH if places.cluster else _LOCAL_BATCH if in_order and places.jobs > 1 else (0.0, 1)
    series = _Series(requests, listeners, in_order, ready, batching)
    if not places.cluster:
        async with trio.open_nursery() as nursery:
            for number in range(places.jobs):
                nursery.start_soon(
                    series.work,
                    job_here() if places.jobs == 1 else job_in_a_process(share_of_cores(number, places.jobs)),
                )
        return
    from arena.cluster.coordinator import open_crew

    async with open_crew(places.cluster) as crew, trio.open_nursery() as nursery:
        started = 0
        while not series.exhausted:
            # Two for each of the workers' jobs, so that the next batch is there when one ends.
            for _ in range(started, started := max(started, 1, 2 * crew.jobs)):
                nursery.start_soon(series.work, nullcontext(crew.play))
            await trio.sleep(0.05)


class _Series:
    def __init__(
        self,
        requests: Iterator[MatchRequest],
        listeners: Listeners,
        in_order: bool,
        ready: Callable[[], Awaitable[None]] | None,
        batching: tuple[float, int],
    ) -> None:
        self._requests, self._listeners, self._in_order, self._ready = requests, listeners, in_order, ready
        self._batch_seconds, self._largest_batch = batching
        self._room = trio.Semaphore(0)
        self._early: dict[int, list[MatchRecord]] = {}
        self._turns, self._delivered = count(), 0
        self.exhausted = False

    async def work(self, place: AbstractAsyncContextManager[Job]) -> None:
        for _ in range(_LEAD_PER_JOB):
            self._room.release()
        async with place as job:
            size = 1
            while True:
                await self._room.acquire()
                if self._ready:
                    await self._ready()
                if not (batch := list(islice(self._requests, size))):
                    self.exhausted = True
                    return
                turn, began = next(self._turns), trio.current_time()
                for request in batch:
                    self._listeners.on_start(request)
                played = zip(batch, await job(batch, self._listeners.on_progress), strict=True)
                self._deliver(
                    turn,
                    [record for request, first in played if (record := await self._until_valid(job, request, first))],
                )
                size = max(
                    1,
                    min(self._largest_batch, 4 * size, int(self._batch_seconds * size / (trio.current_time() - began))),
                )

    def _deliver(self, turn: int, records: list[MatchRecord]) -> None:
        self._early[turn if self._in_order else self._delivered] = records
        while self._delivered in self._early:
            self._listeners.on_records(self._early.pop(self._delivered))
            self._delivered += 1
            self._room.release()

    async def _until_valid(self, job: Job, request: MatchRequest, played: Played) -> MatchRecord | None:
        pauses, listeners = iter(_RETRY_AFTER), self._listeners
        while isinstance(played, MachineFailure):
            if isinstance(played, Unplayable):
                if listeners.on_dropped:
                    listeners.on_dropped(request, played)
                    # The next pairing may fare no better, and this must not spin.
                    await trio.sleep(0.01)
                    return None
                await trio.sleep(1)
            elif (pause := next(pauses, None)) is None:
                raise ArenaError(
                    f"Match {request.match} was void {len(_RETRY_AFTER) + 1} times: {played}. No bot is blamed. "
                    "Check the machine's memory and its limits on processes and open files, then run again."
                )
            else:
                # In a shutdown, our own signal arrives during the pause, and nothing is reported.
                await trio.sleep(pause)
                listeners.on_void(request, played)
                listeners.on_start(request)
            [played] = await job([request], listeners.on_progress)
        return played
