"""The games on offer. This is the only place outside a game's own folder that names one."""

from importlib import import_module

from engine.fields import FieldError, did_you_mean
from engine.game import Game

_GAMES = {"honey": ("engine.honey.game", "Honey"), "siege": ("engine.siege.game", "Siege")}

GAME_NAMES = tuple(_GAMES)
DEFAULT_GAME = GAME_NAMES[0]


def find_game(name: str) -> type[Game]:
    if name.lower() not in _GAMES:
        raise FieldError("", f"there is no game {name!r}. {did_you_mean(name, GAME_NAMES)}")
    module, attribute = _GAMES[name.lower()]
    game: type[Game] = getattr(import_module(module), attribute)
    return game


def find_mode(game: type[Game], mode: str | None, seats: int | None = None) -> str:
    """Without a name, the first mode that has so many seats."""
    if mode is None:
        return next((name for name, sizes in game.modes.items() if seats in sizes), next(iter(game.modes)))
    if mode.lower() not in game.modes:
        raise FieldError("", f"{game.title} has no mode {mode!r}. {did_you_mean(mode, game.modes)}")
    return mode.lower()
