"""Hands a stream of match requests to jobs in batches, plays void matches again, and delivers the records."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from itertools import count, islice
from typing import NamedTuple

import trio

from arena.base.errors import ArenaError, MachineFailure, Unplayable
from arena.model.match import MatchRecord, MatchRequest
from arena.runner.job_messages import Played
from arena.runner.jobs import Job
from arena.runner.listeners import Listeners

# The pause before each new try at a void match.
_RETRY_AFTER = (0.1, 0.3, 1.0, 3.0)
# How many batches one job may run ahead of a slow match, when records must keep their order.
_LEAD_PER_JOB = 8
# A batch may be this many times as large as the one before it.
_FASTEST_GROWTH = 4


class BatchSize(NamedTuple):
    """How much work to send to a job at once: as many matches as take `seconds`, up to `most`."""

    seconds: float
    most: int

    def after(self, matches: int, took: float) -> int:
        """The size of the next batch, given how many seconds the last one took."""
        fitting = int(self.seconds * matches / took) if took else self.most
        return max(1, min(self.most, _FASTEST_GROWTH * matches, fitting))


ONE_AT_A_TIME = BatchSize(seconds=0.0, most=1)


class MatchQueue:
    """The requests that are still to be played. Call `feed` in a task for each job."""

    def __init__(
        self,
        requests: Iterator[MatchRequest],
        listeners: Listeners,
        in_order: bool,
        ready: Callable[[], Awaitable[None]] | None,
    ) -> None:
        self.in_order = in_order
        self.exhausted = False
        self._requests = requests
        self._listeners = listeners
        self._ready = ready
        # Counts how many more batches may begin before the oldest undelivered one is back.
        self._room = trio.Semaphore(0)
        self._batch_numbers = count()
        self._next_to_deliver = 0
        # The records of batches that came back before an earlier one, by batch number.
        self._early: dict[int, list[MatchRecord]] = {}

    async def feed(self, opening: AbstractAsyncContextManager[Job], batch_size: BatchSize) -> None:
        """Opens the job, and keeps it busy until no request is left."""
        for _ in range(_LEAD_PER_JOB):
            self._room.release()
        async with opening as job:
            size = 1
            while batch := await self._next_batch(size):
                number = next(self._batch_numbers)
                began = trio.current_time()
                self._deliver(number, await self._play(job, batch))
                size = batch_size.after(size, trio.current_time() - began)

    async def _next_batch(self, size: int) -> list[MatchRequest]:
        await self._room.acquire()
        if self._ready:
            await self._ready()
        batch = list(islice(self._requests, size))
        if not batch:
            self.exhausted = True
        return batch

    async def _play(self, job: Job, batch: list[MatchRequest]) -> list[MatchRecord]:
        for request in batch:
            self._listeners.on_start(request)
        first_tries = await job(batch, self._listeners.on_progress)
        records = []
        for request, first_try in zip(batch, first_tries, strict=True):
            record = await self._until_valid(job, request, first_try)
            if record:
                records.append(record)
        return records

    def _deliver(self, number: int, records: list[MatchRecord]) -> None:
        # Where order does not matter, every batch counts as the next one.
        self._early[number if self.in_order else self._next_to_deliver] = records
        while self._next_to_deliver in self._early:
            self._listeners.on_records(self._early.pop(self._next_to_deliver))
            self._next_to_deliver += 1
            self._room.release()

    async def _until_valid(self, job: Job, request: MatchRequest, played: Played) -> MatchRecord | None:
        """Plays a void match again, a few times at most. Returns None if the match was dropped."""
        listeners = self._listeners
        pauses = list(_RETRY_AFTER)
        while isinstance(played, MachineFailure):
            if isinstance(played, Unplayable) and listeners.on_dropped:
                listeners.on_dropped(request, played)
                # The next pairing may fare no better, and this must not spin.
                await trio.sleep(0.01)
                return None
            if isinstance(played, Unplayable):
                await trio.sleep(1)
            elif pauses:
                # In a shutdown, our own signal arrives during the pause, and nothing is reported.
                await trio.sleep(pauses.pop(0))
                listeners.on_void(request, played)
                listeners.on_start(request)
            else:
                raise ArenaError(
                    f"Match {request.match} was void {len(_RETRY_AFTER) + 1} times: {played}. No bot is blamed. "
                    "Check the machine's memory and its limits on processes and open files, then run again."
                )
            [played] = await job([request], listeners.on_progress)
        return played
