"""All that differs between Linux, macOS and Windows. No other package asks which system it is on.

Start with `bot_process.py`, which says what the referee needs of a running bot, and `processes.py`, which chooses one
of two sides to provide it. `linux/` has exact clocks and the sandbox's machinery. `portable/` serves macOS and Windows,
with the few calls that only Windows has in `windows/`. `children.py` is how the arena starts its own processes.
"""
