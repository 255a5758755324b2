"""The coordinator's connection to Dask: which workers are there, which of them are fit to play, and calls to them."""

import asyncio
import math
import uuid
from collections.abc import AsyncIterator, Callable
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

import trio
from distributed import Client, Future
from distributed.utils import LoopRunner

from arena.base.errors import MachineFailure
from arena.base.terminal import warn
from arena.cluster import tasks
from arena.cluster.address import Cluster, tls_hint
from arena.cluster.versions import CONNECTION_TROUBLE, MixedVersions, require_same_dask
from arena.model.program import Program

T = TypeVar("T")

_LOOK_EVERY = 0.5
_LONGEST_DOWNLOAD = 600
_NOT_GREETED = "it has not been asked its version yet"
# What Dask raises when a scheduler or a worker goes away is not documented, and varies with the moment.
_DASK_TROUBLE = (Exception, CancelledError)


class CallLost(Exception):
    """The scheduler, or every worker that could take the call, went away before it was answered."""


@dataclass
class WorkerInfo:
    """What the coordinator knows of one worker."""

    jobs: int
    # Why it cannot play at all. None if it can.
    unfit: str | None = _NOT_GREETED
    # The bots that it has built, and those that it cannot run.
    has: set[Program] = field(default_factory=set)
    refuses: set[Program] = field(default_factory=set)
    installing: trio.Lock = field(default_factory=trio.Lock)
    # After a void match, it is passed over for a while if another will do.
    resting_until: float = -math.inf


class Workers:
    """Follows the workers as they come and go, and reconnects when the scheduler does. See `open_workers`."""

    def __init__(self, cluster: Cluster) -> None:
        # By the worker's address.
        self.present: dict[str, WorkerInfo] = {}
        # One for all clients: each that fails to connect would leave its own running.
        self.loop = LoopRunner(None, asynchronous=False)
        self._cluster = cluster
        self._client: Client | None = None
        self._threads = trio.CapacityLimiter(math.inf)
        self._last_said = ""
        self._game = ""
        self._game_known = trio.Event()

    @property
    def fit(self) -> dict[str, WorkerInfo]:
        return {name: worker for name, worker in self.present.items() if not worker.unfit}

    @property
    def jobs(self) -> int:
        return sum(worker.jobs for worker in self.fit.values())

    def set_game(self, name: str) -> None:
        """No worker is fit until the game is known, since each must have the same code for it."""
        self._game = name
        self._game_known.set()

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Dask's client blocks, so each call to it gets a thread, which is left behind if we are cancelled."""
        return await trio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._threads)

    async def keep_track(self, nursery: trio.Nursery) -> None:
        """Runs until it is cancelled, and tells the user whenever the state of the cluster changes."""
        while True:
            try:
                await self._look(nursery)
            except MixedVersions:
                raise
            except _DASK_TROUBLE as error:
                why = tls_hint(error) if isinstance(error, CONNECTION_TROUBLE) else f" Dask failed: {error!r:.200}"
                self._say(f"Waiting for the scheduler at {self._cluster.address}.{why}")
                await self.disconnect()
            await trio.sleep(_LOOK_EVERY)

    async def _look(self, nursery: trio.Nursery) -> None:
        """Asks the scheduler for its workers, and greets those that are new."""
        if self._client is None:
            self._client = await self.in_thread(self._connect)
        with trio.fail_after(30):
            jobs_by_worker = await self.in_thread(self._client.nthreads)
        for name in jobs_by_worker.keys() - self.present.keys():
            self.present[name] = WorkerInfo(jobs_by_worker[name])
            nursery.start_soon(self._greet, name, self.present[name])
        self.present = {name: self.present[name] for name in jobs_by_worker}
        if any(worker.unfit == _NOT_GREETED for worker in self.present.values()):
            return
        if self.jobs:
            self._say(f"Jobs on the cluster: {self.jobs}.")
        else:
            self._say(f"Waiting for a worker. Start one with: arena worker {self._cluster.address}")

    def _say(self, words: str) -> None:
        if words != self._last_said:
            warn(words)
        self._last_said = words

    def _connect(self) -> Client:
        """Blocks, so it runs in a thread."""
        loop = self.loop.loop
        asyncio.run_coroutine_threadsafe(require_same_dask(self._cluster, "client"), loop.asyncio_loop).result()
        security = self._cluster.security()
        return Client(self._cluster.address, security=security, loop=loop, timeout=3, set_as_default=False)

    async def _greet(self, name: str, worker: WorkerInfo) -> None:
        """Finds out whether a worker is fit. It has its own task, as one behind a firewall takes 30 s to fail."""
        while self.present.get(name) is worker:
            try:
                _mark_unfit(name, worker, await self._why_unfit(name))
                return
            except _DASK_TROUBLE as error:
                cure = "Is it an `arena worker` with the same Dask, and is its port open?"
                _mark_unfit(name, worker, f"it cannot be asked its version ({error!r:.200}). {cure}")
            await trio.sleep(10)

    async def _why_unfit(self, name: str) -> str | None:
        reason = await self._run_at_once(name, tasks.greet, tasks.fingerprint())
        if reason:
            return reason
        await self._game_known.wait()
        return await self._run_at_once(name, tasks.compare_game, self._game, tasks.game_fingerprint(self._game))

    async def _run_at_once(self, name: str, function: Callable[..., T], *arguments: str) -> T:
        """Calls the function on that worker, past the queue of its tasks."""
        if self._client is None:
            raise CallLost
        answers = await self.in_thread(partial(self._client.run, function, *arguments, workers=[name]))
        answer: T = answers[name]
        return answer

    async def disconnect(self) -> None:
        client = self._client
        self._client = None
        self.present = {}
        if client:
            with suppress(*_DASK_TROUBLE), trio.move_on_after(3, shield=True):
                await self.in_thread(partial(client.close, timeout=2))

    async def call(self, function: Callable[..., T], *arguments: object, on: list[str]) -> T:
        """Has Dask run the function on one of those workers. Raises `CallLost`, or `MachineFailure` if it failed."""
        client = self._client
        future = None
        try:
            if client:
                submit = partial(client.submit, function, *arguments, key=uuid.uuid4().hex, workers=on)
                future = await self.in_thread(submit)
                if await self._is_answered(future, client, on):
                    with trio.fail_after(_LONGEST_DOWNLOAD):
                        answer: T = await self.in_thread(future.result)
                    return answer
        except _DASK_TROUBLE as error:
            if future is not None and future.status == "error":
                raise MachineFailure(f"a worker failed: {error!r}") from None
            if isinstance(error, TypeError):
                # A call that Dask does not understand would be sent again for ever.
                raise MachineFailure(f"Dask failed: {error!r:.200}") from None
        # Dropping the future is what tells Dask to forget the task.
        await trio.sleep(_LOOK_EVERY)
        raise CallLost

    async def _is_answered(self, future: "Future[T]", client: Client, on: list[str]) -> bool:
        """Waits until the future is done, or until the client or all of those workers are gone.

        `result` with a timeout will not do: it cuts a slow download short, and can leave the client unable to fetch.
        """
        done = trio.Event()
        token = trio.lowlevel.current_trio_token()

        def wake(_: object) -> None:
            # Dask also calls back for the futures that it drops as we quit.
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(done.set)

        future.add_done_callback(wake)
        while client is self._client and not self.present.keys().isdisjoint(on):
            with trio.move_on_after(_LOOK_EVERY):
                await done.wait()
            if done.is_set():
                return True
        return False


def _mark_unfit(name: str, worker: WorkerInfo, reason: str | None) -> None:
    if reason and reason != worker.unfit:
        warn(f"The worker {name} gets no work: {reason}.")
    worker.unfit = reason


@asynccontextmanager
async def open_workers(cluster: Cluster) -> AsyncIterator[Workers]:
    """Keeps track of the cluster's workers for the length of the block."""
    workers = Workers(cluster)
    workers.loop.start()
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(workers.keep_track, nursery)
            yield workers
            nursery.cancel_scope.cancel()
    finally:
        await workers.disconnect()
        workers.loop.stop()
