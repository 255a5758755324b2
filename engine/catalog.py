"""The games on offer: our own, and those that other packages register under the entry point `honey_arena.games`.

This is the only place outside a game's own folder that names one.
"""

from functools import cache
from importlib import import_module

from engine.fields import FieldError, did_you_mean
from engine.game import Game

OUR_GAMES = {"honey": "engine.honey.game:Honey", "siege": "engine.siege.game:Siege"}
DEFAULT_GAME = next(iter(OUR_GAMES))


@cache
def _all_games() -> dict[str, str]:
    # Reading every package's metadata takes longer than a match, so it is done only for a name that is not ours.
    from importlib.metadata import entry_points

    return OUR_GAMES | {
        each.name: each.value for each in entry_points(group="honey_arena.games") if each.name not in OUR_GAMES
    }


def game_names() -> tuple[str, ...]:
    return tuple(_all_games())


def load(reference: str) -> object:
    """From `module:name`."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module), name)


def find_game(name: str) -> type[Game]:
    if not (reference := OUR_GAMES.get(name.lower()) or _all_games().get(name.lower())):
        raise FieldError("", f"there is no game {name!r}. {did_you_mean(name, game_names())}")
    game = load(reference)
    assert isinstance(game, type)
    assert issubclass(game, Game)
    return game


def find_mode(game: type[Game], mode: str | None, seats: int | None = None) -> str:
    """Without a name, the first mode that has so many seats."""
    if mode is None:
        return next((name for name, sizes in game.modes.items() if seats in sizes), next(iter(game.modes)))
    if mode.lower() not in game.modes:
        raise FieldError("", f"{game.title} has no mode {mode!r}. {did_you_mean(mode, game.modes)}")
    return mode.lower()
