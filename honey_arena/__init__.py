"""The public Python surface: the names in the `__all__` of this package's modules that do not start with `_`.

`docs/python.md` and `docs/new-game.md` describe them. Every other package of this project is internal, and may change.
"""

from honey_arena._own_names import leave_names_to_the_bot as _leave_names_to_the_bot

_leave_names_to_the_bot()
