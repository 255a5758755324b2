"""Decides what a bot or a build may see and use, and finds out whether this machine can enforce that.

Start with `launches.py`, which turns a command and its bounds into a `Launch` for `arena.system` to run. The sandbox
itself is bubblewrap, so it needs Linux. `doctor.py` reports what this machine can enforce.
"""
