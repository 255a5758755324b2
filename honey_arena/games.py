"""One bot for several games."""

from collections.abc import Callable
from typing import Any

from honey_arena._run import Choice, by_game, serve

__all__ = ["run"]


def run(**choosers: Callable[[Any], Choice]) -> None:
    """Each keyword is a game's name, with the function that gets that game's `Request`."""
    serve(by_game(choosers))
