"""What a package needs to add a game's rules. `docs/new-game.md` is the guide."""

from engine.checker import BrokenGame, check_random_play
from engine.dice import Dice
from engine.editions import read_edition, with_edition
from engine.fields import FieldError
from engine.game import Decision, Event, Game, Json, Result, State, Survey, ranks_by
from engine.outcomes import Outcomes

__all__ = [
    "BrokenGame",
    "Decision",
    "Dice",
    "Event",
    "FieldError",
    "Game",
    "Json",
    "Outcomes",
    "Result",
    "State",
    "Survey",
    "check_random_play",
    "ranks_by",
    "read_edition",
    "with_edition",
]
