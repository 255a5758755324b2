"""The public Python surface: the names in the `__all__` of this package's modules that do not start with `_`.

Start with `honey.py`, which is all that a bot needs, or with `rules.py` to add a game.
`docs/python.md` and `docs/new-game.md` describe the names. Every other package is internal, and may change.
"""

from honey_arena._own_names import leave_names_to_the_bot as _leave_names_to_the_bot

_leave_names_to_the_bot()
