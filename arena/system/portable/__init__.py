"""Runs bots on macOS and Windows, with trio's processes and psutil. It has wall clocks and no sandbox.

Start with `process.py`. The two systems differ only in how a bot's descendants are found and tied to the referee's
life: `job_trees.py` is for Windows, and `watched_trees.py` for macOS. All that macOS uses also runs on Linux, so that
the referee's tests can cover it.
"""
