"""`arena worker`: job processes, as in a local run, fed by a Dask worker in a thread of its own."""

import asyncio
import threading
from contextlib import AsyncExitStack, suppress

import dask
import trio
from distributed import Worker

from arena.base.terminal import warn
from arena.cluster.address import Cluster, tls_hint
from arena.cluster.tasks import WorkerState, fingerprint
from arena.cluster.versions import CONNECTION_TROUBLE, MixedVersions, require_same_dask
from arena.model.match import MatchRequest
from arena.runner.job_messages import Played
from arena.runner.jobs import Job, job_in_a_process
from arena.system.cores import share_of_cores


async def work(cluster: Cluster, jobs: int, readable: tuple[str, ...]) -> None:
    """Plays the cluster's batches on so many jobs, until it is cancelled."""
    give_back, idle = trio.open_memory_channel[Job](jobs)
    token = trio.lowlevel.current_trio_token()
    stopping = threading.Event()

    async def play(requests: list[MatchRequest]) -> list[Played]:
        job = await idle.receive()
        try:
            return await job(requests, None)
        finally:
            give_back.send_nowait(job)

    state = WorkerState(lambda requests: trio.from_thread.run(play, requests, trio_token=token), readable)
    # It is remembered from now on, so that an upgrade on the disk does not pass for the code that is running.
    fingerprint()
    async with AsyncExitStack() as stack:
        for number in range(jobs):
            job = await stack.enter_async_context(job_in_a_process(share_of_cores(number, jobs)))
            give_back.send_nowait(job)
        dask_thread = threading.Thread(
            target=lambda: asyncio.run(_stay_joined(cluster, jobs, state, stopping)), daemon=True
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
    """What to tell the user of a failed connection. Empty for a scheduler that is simply not there."""
    if isinstance(error, MixedVersions):
        return str(error)
    hint = tls_hint(error)
    if hint:
        return hint.strip()
    cause = error.__cause__ or error
    if isinstance(error, CONNECTION_TROUBLE) or isinstance(cause, CONNECTION_TROUBLE):
        return ""
    return f"Dask failed: {cause!r:.200}"


async def _wait_for_scheduler(cluster: Cluster, stopping: threading.Event) -> None:
    """Returns once a scheduler of our own version answers, or we are stopping."""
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


async def _stay_joined(cluster: Cluster, jobs: int, state: WorkerState, stopping: threading.Event) -> None:
    """Runs a Dask worker, and another whenever the scheduler has been away. This is on asyncio, in a thread."""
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
        worker.arena_state = state  # type: ignore[attr-defined]
        try:
            await worker.start()
            warn(f"Joined as {worker.address}. Jobs: {jobs}.")
            finished = asyncio.ensure_future(worker.finished())
            while not (stopping.is_set() or finished.done()):
                await asyncio.sleep(0.1)
        except Exception as error:
            complaint = _complaint_about(error)
            if complaint:
                warn(complaint)
                await asyncio.sleep(5)
        with suppress(Exception):
            await worker.close(executor_wait=False, timeout=2)
        await asyncio.sleep(0.5)
