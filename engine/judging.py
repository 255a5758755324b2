"""What a review needs of a game: a judge that gives a seat's chance of winning, and the meaning of a win."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from engine.dice import Dice
from engine.game import Game, Result, State


def share_of_win(game: Game, result: Result, seat: int) -> float:
    """Says how much of a win a finished match is for the seat, from 0 to 1.

    - First place alone is 1, and any lower place is 0, whatever the size of the table.
    - Seats that tie for first place share the win. With two of them, each has 0.5.
    - If the result has an outcome and all seats finish level, they win or lose together: each has 1 if the table
      succeeded, and 0 if it failed. So a seat that plays alone wins just when it succeeds.
    - If the table failed but the game still ranks the seats, first place is a win as usual.
    """
    succeeded = None if result.outcome is None else result.outcome == game.outcomes.success
    return share_for_rank(result.ranks[seat], result.ranks, succeeded)


def share_for_rank(rank: int, ranks: Sequence[int], succeeded: bool | None) -> float:
    """Gives `share_of_win` for a seat with that rank. `succeeded` is None if the match has no outcome."""
    first_places = ranks.count(1)
    if succeeded is not None and first_places == len(ranks):
        return float(succeeded)
    return 1 / first_places if rank == 1 else 0.0


class Judge(ABC):
    """Estimates a seat's *chance of winning*, which is the `share_of_win` that it can expect.

    A game names its judge in `Game.review_judge`. One judge serves many matches, of any table size.

    A judge keeps to these rules:

    - It uses only what the seat may know. The state that it is given has guessed secrets, so a judge that trusted them
      would be misled. It reads `state.view(seat)`, or averages over several of `state.as_guessed_by(seat, dice)`.
    - It does a fixed amount of work and takes all its chance from `dice`. It reads no clock, and nothing that it keeps
      between calls changes an answer. So a slow machine gives the same review as a fast one.
    - It leaves the state unchanged.

    It is asked only about a seat that has a choice to make now. It does not know who the players are, so it takes
    them all for equally good. Its answers may be noisy: a review asks once about all the legal actions, and if one
    looks better than the chosen one, it asks about those two several more times with other dice. So the noise must come
    from `dice`, where repeating shows it. A review of one seat makes one to three calls for each of its choices, so aim
    at about 20 ms a call.
    """

    # How it judges, for the reader of a review. It follows "The chances come from".
    method: ClassVar[str] = "the game's own judge"
    # A smaller difference between two actions is never called a mistake, since the judge itself may be that far off.
    smallest_cost: ClassVar[float] = 0.02

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def chance(self, state: State, seat: int, dice: Dice) -> float:
        """Returns the seat's chance of winning, from 0 to 1, before it chooses."""

    @abstractmethod
    def chances_after(self, state: State, seat: int, actions: Sequence[str], dice: Dice) -> list[float]:
        """Returns the seat's chance after each of these legal actions, in their order.

        What other seats choose in the same step is unknown. Try every action against the same guesses and the same
        luck, since it is the differences that count.
        """
