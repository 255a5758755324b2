"""The ladder's end of a cluster. Dask decides which worker plays a batch; this sees that it has the bots.

Only this process stores results, and it takes one answer for each batch. So a batch that Dask repeats doubles nothing,
and one that is lost is sent again with the same seeds.
"""

import asyncio
import hashlib
import math
import pickle
import tempfile
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import CancelledError
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import trio
from distributed import Client
from distributed.utils import LoopRunner

from arena.base.errors import MachineFailure, Unplayable
from arena.base.terminal import warn
from arena.cluster import tasks
from arena.cluster.address import Cluster, tls_hint
from arena.cluster.versions import LINE_TROUBLE, MixedVersions, require_same_dask
from arena.model.match import MatchRequest
from arena.model.program import Program
from arena.programs.archives import pack
from arena.programs.manifest import Bot, Manifest
from arena.programs.snapshots import copy_sources
from arena.referee.play import OnProgress
from arena.runner.job_messages import Played

_LOOK_EVERY, _REST, _LONGEST_DOWNLOAD = 0.5, 30, 600
_UNGREETED = "it has not been asked its version yet"
# What Dask raises when a scheduler or a worker goes away is not documented, and varies with the moment.
_DASK_TROUBLE = (Exception, CancelledError)


def _wake(token: trio.lowlevel.TrioToken, done: trio.Event) -> None:
    # Dask also calls back for the futures that it drops as we quit.
    with suppress(trio.RunFinishedError):
        token.run_sync_soon(done.set)


class _Lost(Exception):
    pass


@dataclass
class _Worker:
    jobs: int
    # Why it cannot play at all, and the bots that it has or cannot run.
    unfit: str | None = _UNGREETED
    has: set[Program] = field(default_factory=set)
    refuses: set[Program] = field(default_factory=set)
    installing: trio.Lock = field(default_factory=trio.Lock)
    # After a void match, it is passed over for a while if another will do.
    resting_until: float = -math.inf


def _archive_of(program: Program) -> bytes:
    if program.folder:
        return pack(Path(program.folder), links=True)
    with tempfile.TemporaryDirectory() as folder:
        copy_sources(Bot(program.name, Manifest(program.command)), Path(folder), True)
        return pack(Path(folder), links=True)


class Crew:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._client: Any = None
        self._workers: dict[str, _Worker] = {}
        self._hashes: dict[Program, str] = {}
        self._threads = trio.CapacityLimiter(math.inf)
        self._said = ""
        # Known from the first batch. One crew plays one game.
        self._game = ""
        self._game_known = trio.Event()
        # One for all clients: each that fails to connect would leave its own running.
        self.loop = LoopRunner(None, asynchronous=False)

    @property
    def jobs(self) -> int:
        return sum(worker.jobs for worker in self._workers.values() if not worker.unfit)

    async def _in_thread(self, work: Callable[[], Any]) -> Any:
        return await trio.to_thread.run_sync(work, abandon_on_cancel=True, limiter=self._threads)

    def _say(self, words: str) -> None:
        if words != self._said:
            warn(words)
        self._said = words

    def _connect(self) -> Client:
        """In a thread."""
        loop = self.loop.loop
        asyncio.run_coroutine_threadsafe(require_same_dask(self._cluster, "client"), loop.asyncio_loop).result()
        security = self._cluster.security()
        return Client(self._cluster.address, security=security, loop=loop, timeout=3, set_as_default=False)

    async def keep_track(self, nursery: trio.Nursery) -> None:
        address = self._cluster.address
        while True:
            try:
                self._client = self._client or await self._in_thread(self._connect)
                with trio.fail_after(30):
                    present = await self._in_thread(self._client.nthreads)
                for name in present.keys() - self._workers.keys():
                    self._workers[name] = _Worker(present[name])
                    nursery.start_soon(self._greet, name, self._workers[name])
                self._workers = {name: self._workers[name] for name in present}
                if not any(worker.unfit == _UNGREETED for worker in self._workers.values()):
                    waiting = f"Waiting for a worker. Start one with: arena worker {address}"
                    self._say(f"Jobs on the cluster: {self.jobs}." if self.jobs else waiting)
            except MixedVersions:
                raise
            except _DASK_TROUBLE as error:
                why = tls_hint(error) if isinstance(error, LINE_TROUBLE) else f" Dask failed: {error!r:.200}"
                self._say(f"Waiting for the scheduler at {address}.{why}")
                await self.close()
            await trio.sleep(_LOOK_EVERY)

    async def _greet(self, name: str, worker: _Worker) -> None:
        """In a task of its own, since a worker behind a firewall takes half a minute to fail."""
        while self._workers.get(name) is worker:
            try:
                unfit, settled = await self._why_unfit(name), True
            except _DASK_TROUBLE as error:
                unfit, settled = (
                    f"it cannot be asked its version ({error!r:.200}). Is it an `arena worker` with the same Dask, "
                    "and is its port open?",
                    False,
                )
            if unfit and unfit != worker.unfit:
                warn(f"The worker {name} gets no work: {unfit}.")
            worker.unfit = unfit
            if settled:
                return
            await trio.sleep(10)

    async def _why_unfit(self, name: str) -> str | None:
        async def ask(question: Callable[..., str | None], *arguments: str) -> str | None:
            answers = await self._in_thread(partial(self._client.run, question, *arguments, workers=[name]))
            answer: str | None = answers[name]
            return answer

        if reason := await ask(tasks.greet, tasks.fingerprint()):
            return reason
        await self._game_known.wait()
        return await ask(tasks.compare_game, self._game, tasks.game_fingerprint(self._game))

    async def close(self) -> None:
        client, self._client, self._workers = self._client, None, {}
        with suppress(*_DASK_TROUBLE), trio.move_on_after(3, shield=True):
            if client:
                await self._in_thread(partial(client.close, timeout=2))

    async def _call(self, function: Callable[..., Any], *arguments: object, on: list[str]) -> Any:
        """Raises `_Lost` if those workers, or the scheduler, go away first."""
        client, future = self._client, None
        try:
            future = await self._in_thread(
                partial(client.submit, function, *arguments, key=uuid.uuid4().hex, workers=on)
            )
            done, token = trio.Event(), trio.lowlevel.current_trio_token()
            future.add_done_callback(lambda _: _wake(token, done))
            # Not `result` with a timeout: that cuts a slow download short, and can leave the client unable to fetch.
            while client is self._client and not self._workers.keys().isdisjoint(on):
                with trio.move_on_after(_LOOK_EVERY):
                    await done.wait()
                if done.is_set():
                    with trio.fail_after(_LONGEST_DOWNLOAD):
                        return await self._in_thread(future.result)
        except _DASK_TROUBLE as error:
            if future is not None and future.status == "error":
                raise MachineFailure(f"a worker failed: {error!r}") from None
            if isinstance(error, TypeError):
                # A call that Dask does not understand would be sent again for ever.
                raise MachineFailure(f"Dask failed: {error!r:.200}") from None
        # Dropping the future is what tells Dask to forget the task.
        await trio.sleep(_LOOK_EVERY)
        raise _Lost

    async def play(self, requests: list[MatchRequest], _: OnProgress | None) -> list[Played]:
        self._game = requests[0].ruleset.game
        self._game_known.set()
        played: dict[int, Played] = {}
        while len(played) < len(requests):
            while not (fit := {name: worker for name, worker in self._workers.items() if not worker.unfit}):
                await trio.sleep(0.05)
            groups: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
            for index in set(range(len(requests))) - played.keys():
                groups[
                    tuple(name for name, worker in fit.items() if worker.refuses.isdisjoint(requests[index].programs))
                ].append(index)
            for index in groups.pop((), []):
                played[index] = Unplayable(
                    [
                        each.name
                        for each in requests[index].programs
                        if all(each in worker.refuses for worker in fit.values())
                    ]
                )
            for able, indices in groups.items():
                try:
                    played.update(
                        zip(
                            indices,
                            await self._play_on([requests[index] for index in indices], list(able)),
                            strict=False,
                        )
                    )
                except MachineFailure as failure:
                    played.update(dict.fromkeys(indices, failure))
                except _Lost:
                    break
        return [played[index] for index in range(len(requests))]

    async def _play_on(self, requests: list[MatchRequest], able: list[str]) -> list[Played]:
        """Empty if the worker turned out unable to run one of the bots."""
        programs = {program for request in requests for program in request.programs}
        for program in programs - self._hashes.keys():
            self._hashes[program] = hashlib.sha256(await self._in_thread(partial(_archive_of, program))).hexdigest()
        able = [
            name for name in able if name in self._workers and self._workers[name].resting_until < trio.current_time()
        ] or able
        had = {name: worker.has & programs for name, worker in self._workers.items()}
        order = pickle.dumps((requests, {program: self._hashes[program] for program in programs}))
        while isinstance(answer := pickle.loads(await self._call(tasks.play, order, on=able)), tasks.Lacks):
            if not (worker := self._workers.get(answer.worker)):
                raise _Lost
            # What it had before this batch was sent and lacks now, it has lost.
            lost = {self._hashes[each] for each in had.get(answer.worker, set()).intersection(answer.programs)}
            worker.has -= {each for each in worker.has if self._hashes[each] in lost}
            had = {}
            async with worker.installing:
                for program in set(answer.programs) - worker.has - worker.refuses:
                    # Another name of the same bot may have brought it already.
                    if all(self._hashes[other] != self._hashes[program] for other in worker.has):
                        await self._install(program, answer.worker, worker)
                    else:
                        worker.has.add(program)
            if not worker.refuses.isdisjoint(programs):
                return []
            able = [answer.worker]
        name, played = answer
        if name in self._workers and any(isinstance(each, MachineFailure) for each in played):
            self._workers[name].resting_until = trio.current_time() + _REST
        return list(played)

    async def _install(self, program: Program, name: str, worker: _Worker) -> None:
        send = partial(self._call, tasks.install, pickle.dumps(program), self._hashes[program], on=[name])
        if refusal := await send(await self._in_thread(partial(_archive_of, program))):
            warn(f"The worker {name} gets no match of {program.name}: {refusal}")
        (worker.refuses if refusal else worker.has).add(program)


@asynccontextmanager
async def open_crew(cluster: Cluster) -> AsyncIterator[Crew]:
    crew = Crew(cluster)
    crew.loop.start()
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(crew.keep_track, nursery)
            yield crew
            nursery.cancel_scope.cancel()
    finally:
        await crew.close()
        crew.loop.stop()
