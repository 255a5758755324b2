"""Gives a bot its own folder `engine`, `arena`, `ladder` or `bots`, even if that has no `__init__.py`.

Python prefers a package that has one, wherever it lies, and would give the bot ours. The bot may import its own before
the kit, so the referee puts this folder on the PYTHONPATH of such a bot, and Python runs this file as it starts.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

_PACKAGES = ("engine", "arena", "ladder", "bots")
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))


class _Finder:
    """Looks for those four names everywhere on the path but in our own folder."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _PACKAGES:
            return None
        spec = PathFinder.find_spec(name, [folder for folder in sys.path if os.path.realpath(folder) != _ROOT])
        if spec and spec.submodule_search_locations:
            # Left alone, Python would search again when the path changes, and this time with ours.
            spec.submodule_search_locations = list(spec.submodule_search_locations)
        return spec


sys.meta_path.insert(0, _Finder())
