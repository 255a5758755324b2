"""The rules of Munchkin Panic.

Start with `position.py`, which has the data. `turn.py` takes an action, and `options.py` says what is legal.
"""
