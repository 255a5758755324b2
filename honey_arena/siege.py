"""Write a bot for Munchkin Panic: typed requests, and a forward model to think with."""

from collections.abc import Callable
from pathlib import Path

from engine.siege.box import Card, Character, Curse, Token
from engine.siege.position import Attack, Monster, Offer, Pending, Trophy
from engine.siege.state import SiegeState
from honey_arena._run import Choice, by_game, serve
from honey_arena._siege.request import Request
from honey_arena._siege.views import PlayerView, View
from honey_arena._siege.world import Player, World

__all__ = [
    "Attack",
    "Card",
    "Character",
    "Curse",
    "Monster",
    "Offer",
    "Pending",
    "Player",
    "PlayerView",
    "Request",
    "Token",
    "Trophy",
    "View",
    "World",
    "deal",
    "run",
]


def run(choose: Callable[[Request], Choice]) -> None:
    """Plays match after match until input ends. `choose` returns an action, or an action and a note."""
    serve(by_game({"siege": choose}))


def deal(
    players: int = 2, seed: str | int | None = None, cards: str | Path | None = None, mode: str | None = None
) -> World:
    """Returns a new game at its first decision. `cards` is a card file."""
    from honey_arena._loading import deal_state  # It loads much that a bot does not need.

    state = deal_state("siege", mode, cards, players, seed)
    assert isinstance(state, SiegeState)
    return World(state)
