"""A tournament: a ladder's folder whose pairings follow a plan, with a proof that anyone can check.

Start with `charter.py`, which is what the organizer announces. `making.py` makes the folder, `run.py` plays it, and
`proof.py` and `verifying.py` are the two ends of the proof. The pairing rules are in `ladder.tournaments`.
"""
