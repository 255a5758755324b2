"""Plays matches on other machines, through Dask. It needs the `cluster` extra.

Start with `places.py`, which is how a run uses a cluster. `coordinator.py` and `workers.py` are the ladder's end, and
`worker.py` and `tasks.py` are what runs on each of the other machines.
"""
