"""Decides how many matches to play at once, and on which cores."""

import os

from arena.base.cpu_quota import quota_in_cores


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0))
    # A container may see every core of its host, and have a quota of only a few.
    quota = quota_in_cores()
    if quota is not None:
        cores = min(cores, int(quota))
    return max(1, cores)


def default_jobs(seats: int) -> int:
    """As many matches as leave each seat a core, since all seats think at once before a reveal."""
    return max(1, usable_cores() // seats)


def share_of_cores(job: int, jobs: int) -> list[int]:
    """The cores for one of several jobs. Each has cores of its own, if the cores divide evenly.

    A greedy bot then cannot slow another match, and a reply wakes no distant core.
    """
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) % jobs:
        return cores
    size = len(cores) // jobs
    return cores[job * size : (job + 1) * size]
