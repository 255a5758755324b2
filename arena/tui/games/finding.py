"""Finds the look of a game."""

from collections.abc import Sequence

from arena.tui.games.look import Look
from arena.tui.games.plain_look import FallbackLook
from engine.catalog import BrokenPlugIn, load_class
from engine.game import Game


def look_of(game: Game, names: Sequence[str]) -> Look:
    """Makes the game's own look for a match. If that cannot be imported, it makes a plain one that says why."""
    try:
        look_class = load_class(game.name, game.look, Look)  # type: ignore[type-abstract]
    except BrokenPlugIn as error:
        return FallbackLook(game, names, str(error))
    return look_class(game, names)
