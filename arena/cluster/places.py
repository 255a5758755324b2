"""A cluster as the place where a run's matches are played."""

from contextlib import nullcontext
from dataclasses import dataclass

import trio

from arena.cluster.address import Cluster
from arena.runner.match_queue import BatchSize, MatchQueue

# A trip through Dask costs several quick matches.
_BATCH = BatchSize(seconds=2.0, most=128)
# Two batches are under way for each of the workers' jobs, so that the next is there when one ends.
_BATCHES_PER_JOB = 2


@dataclass(frozen=True)
class ClusterJobs:
    """The jobs of a cluster's workers, however many there are at each moment."""

    cluster: Cluster

    async def work_through(self, queue: MatchQueue) -> None:
        # Dask takes a second to import.
        from arena.cluster.coordinator import Coordinator
        from arena.cluster.workers import open_workers

        async with open_workers(self.cluster) as workers, trio.open_nursery() as nursery:
            coordinator = Coordinator(workers)
            feeding = 0
            while not queue.exhausted:
                while feeding < max(1, _BATCHES_PER_JOB * workers.jobs):
                    nursery.start_soon(queue.feed, nullcontext(coordinator.play), _BATCH)
                    feeding += 1
                await trio.sleep(0.05)
