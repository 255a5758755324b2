"""The screens in a terminal: the dashboard, a person's game and the replay viewer.

Start with `app.py`, which runs a screen. `dashboard/` and `play/` hold the screens of those names, and `games/` says
how each game looks on all of them.
"""
