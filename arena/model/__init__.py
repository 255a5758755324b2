"""The plain values that the rest of the arena passes around. Nothing here starts a process or keeps a file.

Start with `match.py`, which has what goes into the referee and what comes out. `protocol.py` has the messages to and
from a bot, and `playback.py` recomputes a match from its moves.
"""
