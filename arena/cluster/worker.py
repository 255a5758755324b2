"""`arena worker`: job processes, as in a local run, fed by a Dask worker in a thread of its own."""

import asyncio
import threading
from contextlib import AsyncExitStack, suppress

import dask
import trio
from distributed import Worker

from arena.base.cores import share_of_cores
from arena.base.terminal import warn
from arena.cluster.address import Cluster, tls_hint
from arena.cluster.tasks import Station, fingerprint
from arena.cluster.versions import LINE_TROUBLE, MixedVersions, require_same_dask
from arena.model.match import MatchRequest
from arena.runner.job_messages import Played
from arena.runner.jobs import Job, job_in_a_process


async def work(cluster: Cluster, jobs: int, readable: tuple[str, ...]) -> None:
    give_back, idle = trio.open_memory_channel[Job](jobs)
    token, stopping = trio.lowlevel.current_trio_token(), threading.Event()

    async def play(requests: list[MatchRequest]) -> list[Played]:
        job = await idle.receive()
        try:
            return await job(requests, None)
        finally:
            give_back.send_nowait(job)

    station = Station(lambda requests: trio.from_thread.run(play, requests, trio_token=token), readable)
    fingerprint()
    async with AsyncExitStack() as stack:
        for number in range(jobs):
            give_back.send_nowait(await stack.enter_async_context(job_in_a_process(share_of_cores(number, jobs))))
        dask_thread = threading.Thread(
            target=lambda: asyncio.run(_stay_joined(cluster, jobs, station, stopping)), daemon=True
        )
        dask_thread.start()
        try:
            await trio.sleep_forever()
        finally:
            # Dask is told first, so that it gives our batches to another worker, and does not take them for void.
            stopping.set()
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(dask_thread.join, 3)


def _complaint_about(error: Exception) -> str:
    """Empty for a scheduler that is simply not there."""
    if isinstance(error, MixedVersions):
        return str(error)
    if hint := tls_hint(error):
        return hint.strip()
    cause = error.__cause__ or error
    return "" if isinstance(error, LINE_TROUBLE) or isinstance(cause, LINE_TROUBLE) else f"Dask failed: {cause!r:.200}"


async def _wait_for_scheduler(cluster: Cluster, stopping: threading.Event) -> None:
    warn(f"Waiting for the scheduler at {cluster.address}.")
    said = ""
    while not stopping.is_set():
        try:
            await require_same_dask(cluster, "worker")
            return
        except Exception as error:
            complaint = _complaint_about(error)
        if complaint and complaint != said:
            warn(complaint)
        said = complaint
        await asyncio.sleep(1)


async def _stay_joined(cluster: Cluster, jobs: int, station: Station, stopping: threading.Event) -> None:
    # Dask's profiler would wake a hundred times a second beside the clocks.
    dask.config.set({"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"})
    while not stopping.is_set():
        await _wait_for_scheduler(cluster, stopping)
        if stopping.is_set():
            return
        # A Dask worker closes for good when its scheduler goes, so each time there is a new one.
        worker = Worker(
            cluster.address,
            nthreads=jobs,
            security=cluster.security(),
            memory_limit=0,
            dashboard=False,
            dashboard_address="127.0.0.1:0",
            death_timeout=60,
        )
        worker.arena_station = station  # type: ignore[attr-defined]
        try:
            await worker.start()
            warn(f"Joined as {worker.address}. Jobs: {jobs}.")
            finished = asyncio.ensure_future(worker.finished())
            while not (stopping.is_set() or finished.done()):
                await asyncio.sleep(0.1)
        except Exception as error:
            if complaint := _complaint_about(error):
                warn(complaint)
                await asyncio.sleep(5)
        with suppress(Exception):
            await worker.close(executor_wait=False, timeout=2)
        await asyncio.sleep(0.5)
