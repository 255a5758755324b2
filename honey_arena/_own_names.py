"""Lets a bot have its own `engine`, `arena`, `ladder` or `bots`, though the kit is built on packages of those names.

If the bot has one, our package is loaded under a private name, and the imports within our own modules are sent there.
The plain name stays the bot's throughout. In any other program, nothing here takes effect.
"""

from __future__ import annotations

import builtins
import importlib
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_PACKAGES = ("engine", "arena", "ladder", "bots")
_ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_PREFIX = "_honey_arena_"


def leave_names_to_the_bot() -> None:
    """Moves our packages to private names, if the bot has a module with the name of one of them."""
    taken = [name for name in _PACKAGES if _is_the_bots(name)]
    if not taken:
        return
    # The engine imports none of the others, so it moves only if it must. The others import it and each other.
    moved = _PACKAGES if "engine" in taken else _PACKAGES[1:]
    # One of ours that is loaded already keeps its name, or there would be two copies of it.
    movable = [name for name in moved if name in taken or name not in sys.modules]
    sys.meta_path.insert(0, _Finder(movable))


def _is_the_bots(name: str) -> bool:
    """Says whether importing this name gives anything other than our own package."""
    if name in sys.modules:
        origin = getattr(sys.modules[name], "__file__", None)
    else:
        specs = (finder.find_spec(name, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
        spec = next(filter(None, specs), None)
        if spec is None:
            return False
        origin = spec.origin
    return origin is None or os.path.dirname(os.path.realpath(origin)) != os.path.join(_ROOT, name)


class _Finder:
    """Finds the kit's modules and the moved packages, and gives each of them imports that know of the move."""

    def __init__(self, moved: Sequence[str]) -> None:
        self._moved = moved
        self._builtins = {**vars(builtins), "__import__": self._import}
        self._importlib = ModuleType("importlib")
        vars(self._importlib).update(vars(importlib), import_module=self._import_module)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith((_PREFIX, "honey_arena.")):
            return None
        if path is None:
            folder = os.path.join(_ROOT, name.removeprefix(_PREFIX))
            spec = ModuleSpec(name, None, origin=os.path.join(folder, "__init__.py"))
            spec.submodule_search_locations = [folder]
            spec.has_location = True
        else:
            found = PathFinder.find_spec(name, path)
            if found is None:
                return None
            spec = found
        if spec.origin:
            spec.loader = _Loader(name, spec.origin, self._builtins)
        return spec

    def _private(self, name: str) -> str:
        """Returns the name under which one of our modules is really loaded."""
        return _PREFIX + name if name.partition(".")[0] in self._moved else name

    def _import(
        self,
        name: str,
        global_names: Mapping[str, object] | None = None,
        local_names: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Stands in for `__import__`. It also hands out an `import_module` that knows of the move."""
        if name == "importlib" and fromlist == ("import_module",):
            return self._importlib
        is_absolute = level == 0
        if is_absolute:
            name = self._private(name)
        return builtins.__import__(name, global_names, local_names, fromlist, level)

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        return importlib.import_module(self._private(name), package)


class _Loader(SourceFileLoader):
    """Loads one of our modules with the finder's built-ins in place of Python's."""

    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        # An import statement calls the `__import__` that it finds here, also inside a function that runs later.
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)
