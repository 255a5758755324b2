"""The work of `arena tune`: it searches for the best values of a bot's parameters, and then tests them afresh.

Start with `tuning.py`, which decides what each match is for, within the budget that `schedule.py` divides. `search.py`
chooses the values to try, with the help of `surface.py`. `gain.py` measures the winner. `run.py` plays the matches, and
keeps their results in a `journal.py`.
"""
