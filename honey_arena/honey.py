"""Write a bot for Proper Honey: typed requests, and a forward model to think with."""

from collections.abc import Callable

from honey_arena._honey.request import Request
from honey_arena._honey.views import Card, PlayerView, View
from honey_arena._honey.world import Player, World
from honey_arena._run import Choice, by_game, serve

__all__ = ["Card", "Player", "PlayerView", "Request", "View", "World", "run"]


def run(choose: Callable[[Request], Choice]) -> None:
    """Plays match after match until input ends. `choose` returns an action, or an action and a note."""
    serve(by_game({"honey": choose}))
