"""The live feed, which tells viewers what is in play on a running ladder.

Start with `publisher.py`, which writes the feed. `admission.py` checks who may read it, and `viewing.py` is how the
dashboard and the server connect to it.
"""
