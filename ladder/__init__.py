"""This package turns the results of matches into standings and pairings. It knows no game and starts no process.

Start with `store.py`, which keeps a ladder's bots and results. `ledger.py` reads them for `fitting.py`, which gives
the ratings. `matchmaking.py` chooses who plays next, `sprt.py` compares two bots, and `tournaments/` has the rules of
tournaments.
"""
