"""What every other package needs: errors, reading files, and text that is safe to print.

Nothing here knows of matches, bots or processes. Start with `errors.py`, which says how a failure reaches the user.
"""
