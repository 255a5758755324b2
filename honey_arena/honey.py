"""Write a bot for Proper Honey: typed requests, and a forward model to think with."""

from collections.abc import Callable
from pathlib import Path

from engine.honey.state import HoneyState
from honey_arena._honey.request import Request
from honey_arena._honey.views import Card, PlayerView, View
from honey_arena._honey.world import Player, World
from honey_arena._run import Choice, by_game, serve

__all__ = ["Card", "Player", "PlayerView", "Request", "View", "World", "deal", "run"]


def run(choose: Callable[[Request], Choice]) -> None:
    """Plays match after match until input ends. `choose` returns an action, or an action and a note."""
    serve(by_game({"honey": choose}))


def deal(players: int = 2, seed: str | int | None = None, cards: str | Path | None = None) -> World:
    """Returns a new game at its first decision. `cards` is a card file."""
    from honey_arena._loading import deal_state  # It loads much that a bot does not need.

    state = deal_state("honey", None, cards, players, seed)
    assert isinstance(state, HoneyState)
    return World(state)
