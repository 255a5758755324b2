"""Chooses how processes are tied together on this system."""

import sys

from arena.system.portable.tree import Trees


def open_trees() -> Trees:
    if sys.platform == "win32":
        from arena.system.portable.job_trees import JobTrees

        trees = JobTrees()
    else:
        from arena.system.portable.watched_trees import WatchedTrees

        trees = WatchedTrees()
    return trees
