"""The rules of the games. They do no I/O, read no clock and use no global random numbers.

Start with `game.py`, which has the interface that every game fills in. Each of our games is one folder.
"""
