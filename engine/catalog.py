"""The games on offer: our own, and those that other packages register under the entry point `honey_arena.games`.

This is the only place outside a game's own folder that names one.
"""

from functools import cache
from importlib import import_module
from typing import TypeVar

from engine.fields import FieldError, did_you_mean
from engine.game import Game
from engine.outcomes import Outcomes

OUR_GAMES = {"honey": "engine.honey.game:Honey", "siege": "engine.siege.game:Siege"}
DEFAULT_GAME = next(iter(OUR_GAMES))
_GAME_ATTRIBUTES = ("name", "title", "modes", "shipped_cards")

T = TypeVar("T")


class BrokenPlugIn(FieldError):
    """A package registers a game that cannot be used."""

    def __init__(self, game: str, reference: str, problem: str) -> None:
        cure = "Mend, reinstall or remove the package that it comes from."
        super().__init__("", f"the game {game!r} is installed, but {reference} {problem}. {cure}")


@cache
def _all_games() -> dict[str, str]:
    """Returns each game's class as `module:name`, by the game's name. Another package cannot replace one of ours."""
    # Reading every package's metadata takes longer than a match, so it is done only for a name that is not ours.
    from importlib.metadata import entry_points

    registered = entry_points(group="honey_arena.games")
    outside = {entry.name: entry.value for entry in registered if entry.name not in OUR_GAMES}
    return OUR_GAMES | outside


def game_names() -> tuple[str, ...]:
    """Lists the games that can be played. A broken one is left out, and `find_game` says what is wrong with it."""
    return tuple(name for name in _all_games() if _can_be_found(name))


def _can_be_found(name: str) -> bool:
    try:
        find_game(name)
    except BrokenPlugIn:
        return False
    return True


def load_class(game: str, reference: str, base: type[T]) -> type[T]:
    """Imports one of a game's classes from `module:name`, and checks that it is a complete subclass of `base`."""
    module, _, name = reference.partition(":")
    try:
        found = getattr(import_module(module.strip()), name.strip())
    except (Exception, SystemExit) as error:  # Another package's code runs here, and may raise anything.
        reason = f"{type(error).__name__}: {error}".rstrip(". ")
        raise BrokenPlugIn(game, reference, f"cannot be imported ({reason})") from None
    if not (isinstance(found, type) and issubclass(found, base)):
        raise BrokenPlugIn(game, reference, f"is not a subclass of {base.__name__}")
    unwritten = sorted(getattr(found, "__abstractmethods__", ()))
    if unwritten:
        raise BrokenPlugIn(game, reference, f"lacks {', '.join(unwritten)}")
    return found


def find_game(name: str) -> type[Game]:
    """Returns the class of the game with this name, in any letter case, or raises `FieldError`."""
    key = name.lower()
    reference = OUR_GAMES.get(key) or _all_games().get(key) or _all_games().get(name)
    if not reference:
        raise FieldError("", f"there is no game {name!r}. {did_you_mean(name, game_names())}")
    game = load_class(name, reference, Game)  # type: ignore[type-abstract]
    missing = [attribute for attribute in _GAME_ATTRIBUTES if not getattr(game, attribute, None)]
    if missing:
        raise BrokenPlugIn(name, reference, f"lacks {', '.join(missing)}")
    if not isinstance(game.outcomes, Outcomes):
        raise BrokenPlugIn(name, reference, "has `outcomes` that are not an Outcomes(success, failure)")
    # Replays and ladders store `game.name`, and must find the game by it.
    if game.name.lower() not in OUR_GAMES and game.name.lower() not in _all_games():
        raise BrokenPlugIn(name, reference, f"must be registered as {game.name.lower()!r}, its own name")
    return game


def find_mode(game: type[Game], mode: str | None, seats: int | None = None) -> str:
    """Checks a mode's name. Without one, it picks the first mode with that many seats, or else the default."""
    if mode is None:
        fitting = [name for name, sizes in game.modes.items() if seats in sizes]
        return fitting[0] if fitting else next(iter(game.modes))
    if mode.lower() not in game.modes:
        raise FieldError("", f"{game.title} has no mode {mode!r}. {did_you_mean(mode, game.modes)}")
    return mode.lower()
