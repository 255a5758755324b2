"""What only Windows needs. Every module here can be imported on any system.

Start with `commands.py`, which makes a command that is written for Linux run here. `api.py` has the system calls.
"""
