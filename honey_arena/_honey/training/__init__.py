"""Trains the network of Proper Honey's `expert` from nothing: `make expert`.

Start with `course.py`, which repeats two steps. `self_play.py` plays some games against the rivals of `league.py`, and
`learning.py` makes the choices that turned out well more likely.
"""
