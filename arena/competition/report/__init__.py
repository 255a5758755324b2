"""The work of `arena report`: how bots did across many matches, and which of their choices cost most.

Start with `compiling.py`. `collecting.py` is its pass over the matches, and `rows.py` makes the tables for `--rows`.
"""
