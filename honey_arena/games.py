"""Write one bot for several games, or a bot for a game from another package."""

from collections.abc import Callable
from typing import Any

from honey_arena._general_request import Request
from honey_arena._run import Choice, by_game, serve

__all__ = ["Request", "run"]


def run(**choosers: Callable[[Any], Choice]) -> None:
    """Plays match after match until input ends. Each keyword is a game's name, with the function that plays it.

    That function gets the `Request` of the game's own kit, or this module's `Request` if the game has no kit.
    """
    serve(by_game(choosers))
