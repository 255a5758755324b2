"""The ladder's end of a cluster. Dask decides which worker plays a batch, and this sees that the worker has the bots.

Only this process stores results, and it takes one answer for each batch. So a batch that Dask repeats doubles nothing,
and one that is lost is sent again with the same seeds.
"""

import hashlib
import pickle
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import trio

from arena.base.errors import MachineFailure, Unplayable
from arena.base.terminal import warn
from arena.cluster import tasks
from arena.cluster.workers import CallLost, WorkerInfo, Workers
from arena.model.match import MatchRequest
from arena.model.program import Program
from arena.programs.archives import pack
from arena.programs.manifest import Bot, Manifest
from arena.programs.snapshots import copy_sources
from arena.referee.play import OnProgress
from arena.runner.job_messages import Played

# How many seconds a worker is passed over after a void match.
_REST = 30


class Coordinator:
    """Its `play` is a `Job` that any number of tasks may call at once."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        # The hash of each bot's files. Bots that differ only in name have the same.
        self._hashes: dict[Program, str] = {}

    async def play(self, requests: list[MatchRequest], _: OnProgress | None) -> list[Played]:
        """Splits the batch by which workers can play each match, and sends each part until it has been played."""
        self._workers.set_game(requests[0].ruleset.game)
        played: dict[int, Played] = {}
        while len(played) < len(requests):
            fit = await self._fit_workers()
            # For each set of workers, the positions in the batch of the matches that just those can play.
            parts: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
            for index, request in enumerate(requests):
                if index not in played:
                    parts[_able_to_play(request, fit)].append(index)
            for index in parts.pop((), []):
                played[index] = _unplayable(requests[index], fit)
            for able, indices in parts.items():
                try:
                    results = await self._play_on([requests[index] for index in indices], list(able))
                except MachineFailure as failure:
                    results = [failure] * len(indices)
                except CallLost:
                    break
                played.update(zip(indices, results, strict=False))
        return [played[index] for index in range(len(requests))]

    async def _fit_workers(self) -> dict[str, WorkerInfo]:
        """Waits until there is at least one."""
        while not self._workers.fit:
            await trio.sleep(0.05)
        return self._workers.fit

    async def _play_on(self, requests: list[MatchRequest], able: list[str]) -> list[Played]:
        """Plays the matches on one of those workers. Returns nothing if it turns out unable to run one of the bots."""
        programs = {program for request in requests for program in request.programs}
        for program in programs - self._hashes.keys():
            self._hashes[program] = hashlib.sha256(await self._archive(program)).hexdigest()
        had_before = {name: worker.has & programs for name, worker in self._workers.present.items()}
        batch = tasks.WorkerBatch(requests, {program: self._hashes[program] for program in programs})
        answer = await self._send(batch, self._not_resting(able))
        while isinstance(answer, tasks.Lacks):
            worker = self._workers.present.get(answer.worker)
            if worker is None:
                raise CallLost
            # What it had before this batch was sent and lacks now, it has lost.
            self._forget(worker, had_before.pop(answer.worker, set()).intersection(answer.programs))
            await self._supply(answer, worker)
            if not worker.refuses.isdisjoint(programs):
                return []
            answer = await self._send(batch, [answer.worker])
        worker = self._workers.present.get(answer.worker)
        if worker and any(isinstance(each, MachineFailure) for each in answer.matches):
            worker.resting_until = trio.current_time() + _REST
        return answer.matches

    async def _send(self, batch: tasks.WorkerBatch, able: list[str]) -> tasks.WorkerAnswer:
        pickled = await self._workers.call(tasks.play, pickle.dumps(batch), on=able)
        answer: tasks.WorkerAnswer = pickle.loads(pickled)
        return answer

    def _not_resting(self, names: list[str]) -> list[str]:
        """Those of the workers that have had no void match lately, or else all of them."""
        present = self._workers.present
        rested = [name for name in names if name in present and present[name].resting_until < trio.current_time()]
        return rested or names

    def _forget(self, worker: WorkerInfo, lost: set[Program]) -> None:
        """Notes that the worker has lost the files of those bots, under whatever name."""
        hashes = {self._hashes[program] for program in lost}
        worker.has -= {program for program in worker.has if self._hashes[program] in hashes}

    async def _supply(self, lacks: tasks.Lacks, worker: WorkerInfo) -> None:
        """Sends the worker the bots that it lacks, unless another batch has done so meanwhile."""
        async with worker.installing:
            for program in set(lacks.programs) - worker.has - worker.refuses:
                # Another name of the same bot may have brought it already.
                if any(self._hashes[other] == self._hashes[program] for other in worker.has):
                    worker.has.add(program)
                else:
                    await self._install(program, lacks.worker, worker)

    async def _install(self, program: Program, name: str, worker: WorkerInfo) -> None:
        archive = await self._archive(program)
        pickled = pickle.dumps(program)
        refusal = await self._workers.call(tasks.install, pickled, self._hashes[program], archive, on=[name])
        if refusal:
            warn(f"The worker {name} gets no match of {program.name}: {refusal}")
            worker.refuses.add(program)
        else:
            worker.has.add(program)

    async def _archive(self, program: Program) -> bytes:
        return await self._workers.in_thread(partial(_archive_of, program))


def _able_to_play(request: MatchRequest, workers: dict[str, WorkerInfo]) -> tuple[str, ...]:
    return tuple(name for name, worker in workers.items() if worker.refuses.isdisjoint(request.programs))


def _unplayable(request: MatchRequest, workers: dict[str, WorkerInfo]) -> Unplayable:
    refused_by_all = set.intersection(*(worker.refuses for worker in workers.values()))
    return Unplayable([program.name for program in request.programs if program in refused_by_all])


def _archive_of(program: Program) -> bytes:
    """A bot's files, packed. A bot that is only a command line is first given a folder."""
    if program.folder:
        return pack(Path(program.folder), links=True)
    with tempfile.TemporaryDirectory() as folder:
        copy_sources(Bot(program.name, Manifest(program.command)), Path(folder), True)
        return pack(Path(folder), links=True)
