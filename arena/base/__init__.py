"""What every other package needs: errors, reading files, plain text, locks, signals and child processes.

Nothing here knows of matches or bots. Start with `errors.py`, which says how a failure reaches the user, and
`children.py`, which is how the arena starts its own processes.
"""
