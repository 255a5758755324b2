"""Plays many matches: several at once, in order if need be, and again if the machine spoilt one.

Start with `play_all` in `places.py`. `match_queue.py` hands the matches out, and `jobs.py` has what plays them.
"""
