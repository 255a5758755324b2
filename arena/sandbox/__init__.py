"""Starts a bot or a build within its bounds, and holds it to them.

Start with `launches.py`, which turns a command into a `Launch`. `starting.py` runs that, inside bubblewrap or not, and
`monitor.py` measures its memory and its processes. `doctor.py` reports what this machine can enforce.
"""
