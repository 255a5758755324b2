"""How a review puts a choice into words. It works for any game, and a game may bring better words of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.catalog import load_class
from engine.game import Game, Json


class Question(NamedTuple):
    """A choice as the seat met it. It holds nothing that the seat could not know."""

    seat: int
    # The kind of decision, as in `Decision.kind`.
    decision: str
    view: Json
    # What to call each seat.
    names: Sequence[str]


class Wording:
    """The general words. A game names a subclass in `Game.review_wording`, and overrides what it can say better."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._card_actions = game.card_actions()

    def moment(self, question: Question) -> str:
        """Says how far the match has come, such as "round 4". If it is empty, the review gives the step's number."""
        return ""

    def situation(self, question: Question) -> str:
        """Says in one line what mattered most on the table. It may be empty."""
        return ""

    def action(self, question: Question, action: str) -> str:
        """Says what the action does, such as "bid the 7 of hearts"."""
        card_words = self._card_actions.get(action, "").partition(" ")[2]
        return f"{action} ({card_words})" if card_words else action

    def kind_of_mistake(self, question: Question, chosen: str, better: str) -> str:
        """Says what the seat did wrong, in the past tense.

        A report adds up the mistakes that have the same words, so they should name no single card or number.
        """
        chosen_verb = chosen.partition(":")[0]
        better_verb = better.partition(":")[0]
        if chosen_verb == better_verb:
            return f"chose the wrong `{chosen_verb}`"
        return f"chose `{chosen_verb}` where `{better_verb}` was better"


def wording_of(game: Game) -> Wording:
    """Makes the wording that the game names, or else the general one. Raises `BrokenPlugIn` if it cannot be loaded."""
    if not game.review_wording:
        return Wording(game)
    return load_class(game.name, game.review_wording, Wording)(game)
