"""Many games of Proper Honey at once, as numpy arrays, for learning and for looking ahead.

Start with `games.py`, which holds the games. Then read `rounds.py` beside `engine/honey/rounds.py`, which it follows
step for step. The referee never uses this package.
"""
