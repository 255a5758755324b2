"""Write a bot for Proper Honey: typed requests, and a forward model to think with."""

from honey_arena._request import Request
from honey_arena._run import run
from honey_arena._views import Card, PlayerView, View
from honey_arena._world import Player, World

__all__ = ["Card", "Player", "PlayerView", "Request", "View", "World", "run"]
