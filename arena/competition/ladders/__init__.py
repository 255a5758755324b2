"""A ladder as a folder on disk, and the loop that plays it.

Start with `folder.py`, which opens one, and `run.py`, which plays it. `settings.py` has the keys of `ladder.toml`. The
store and the statistics are not here, but in the top-level package `ladder`.
"""
