"""Runs bots on Linux, with clocks that leave out waiting for a core, and with the sandbox's machinery.

Start with `launching.py`, the referee's end. It asks the launcher (`launcher.py`) to fork a supervisor
(`supervisor.py`) for each bot. Every module here can be imported on any system, but works only on Linux.
"""
