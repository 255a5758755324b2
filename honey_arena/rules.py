"""What a package needs to add a game's rules. `docs/new-game.md` is the guide."""

from engine.checker import BrokenGame, check_random_play
from engine.dice import Dice
from engine.editions import read_edition, with_edition
from engine.fields import FieldError
from engine.game import Decision, Event, Game, Json, Result, State, Survey, ranks_by
from engine.judging import Judge, share_of_win
from engine.outcomes import Outcomes
from engine.wording import Question, Wording

__all__ = [
    "BrokenGame",
    "Decision",
    "Dice",
    "Event",
    "FieldError",
    "Game",
    "Json",
    "Judge",
    "Outcomes",
    "Question",
    "Result",
    "State",
    "Survey",
    "Wording",
    "check_random_play",
    "ranks_by",
    "read_edition",
    "share_of_win",
    "with_edition",
]
