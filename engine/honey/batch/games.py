"""Many positions of Proper Honey, all with the same cards and the same number of seats."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from engine.honey.batch.card_table import DECK_SIZE, KIND_OF, NO_CARD, NO_KIND, Array, CardTable
from engine.honey.editions import Edition
from engine.honey.position import HAND_LIMIT

# The phases.
PLAY, DRAW, CONSOLATION, OVER = range(4)

_GAME_FIRST = ("hands", "decks", "played")
_GAME_LAST = (
    *("honey", "experience", "swarms", "previous", "revealed", "amount", "queue"),
    *("holds", "deck_sizes", "phase", "round", "draws_left"),
)


@dataclass(slots=True)
class Games:
    """The fields of `HoneyPosition`, each as one array for all the games.

    The counters have the game as their last index. Adding up or comparing the seats is then a few operations on long
    rows, which numpy does many times faster than thousands of operations on short ones.
    """

    table: CardTable
    edition: Edition
    # By game, seat and slot. Slot 0 has the swarm card. The other cards follow in no order, and then `NO_CARD`.
    hands: Array
    # By game, deck and depth. The top card is at `deck_sizes - 1`.
    decks: Array
    # By game and card: whether the card has left the game.
    played: Array
    # These are by seat and game.
    honey: Array
    experience: Array
    swarms: Array
    previous: Array
    revealed: Array
    # What the revealed card gives. In round 0 it is the number of starting cards.
    amount: Array
    # The card that gives the seat its turn to draw or to be consoled, or `NO_CARD`. The lowest card goes first.
    queue: Array
    # By deck, seat and game.
    holds: Array
    # By deck and game.
    deck_sizes: Array
    # These are by game.
    phase: Array
    round: Array
    draws_left: Array

    @classmethod
    def blank(cls, table: CardTable, edition: Edition, seats: int, count: int) -> Games:
        """Makes games in which nobody has anything and the decks are empty, for the caller to fill."""

        def filled(value: int, *shape: int) -> Array:
            return np.full(shape, value, np.int16)

        return cls(
            table,
            edition,
            hands=filled(NO_CARD, count, seats, HAND_LIMIT),
            decks=filled(NO_CARD, count, 2, DECK_SIZE),
            played=np.zeros((count, NO_CARD), bool),
            honey=filled(0, seats, count),
            experience=filled(0, seats, count),
            swarms=filled(0, seats, count),
            previous=filled(NO_KIND, seats, count),
            revealed=filled(NO_CARD, seats, count),
            amount=filled(0, seats, count),
            queue=filled(NO_CARD, seats, count),
            holds=filled(0, 2, seats, count),
            deck_sizes=filled(0, 2, count),
            phase=filled(PLAY, count),
            round=filled(0, count),
            draws_left=filled(0, count),
        )

    @property
    def seats(self) -> int:
        return len(self.honey)

    @property
    def count(self) -> int:
        return len(self.phase)

    def take(self, numbers: Array) -> Games:
        """Returns copies of the games with these numbers. A number may occur many times."""
        fields = {name: getattr(self, name).take(numbers, axis=0) for name in _GAME_FIRST}
        fields |= {name: getattr(self, name).take(numbers, axis=-1) for name in _GAME_LAST}
        return Games(self.table, self.edition, **fields)

    def put(self, numbers: Array, others: Games) -> None:
        """Replaces the games with these numbers by the other games."""
        for name in _GAME_FIRST:
            getattr(self, name)[numbers] = getattr(others, name)
        for name in _GAME_LAST:
            getattr(self, name)[..., numbers] = getattr(others, name)

    def hand_sizes(self) -> Array:
        """By seat and game. The swarm card counts."""
        sizes: Array = self.holds[0] + self.holds[1] + 1
        return sizes

    def revealed_kinds(self) -> Array:
        """By seat and game."""
        return KIND_OF.take(self.revealed)

    def first_in_queue(self) -> Array:
        """By seat and game: whether it is this seat's turn to draw or to be consoled."""
        first: Array = (self.queue == self.queue.min(axis=0)) & (self.queue != NO_CARD)
        return first

    def deciding(self) -> Array:
        """By seat and game: whether this seat must decide now."""
        deciding: Array = self.first_in_queue() | (self.phase == PLAY)
        return deciding

    def ranks(self) -> Array:
        """By seat and game: the place as things stand, where 1 is the best."""
        merits = np.zeros(self.honey.shape, np.int64)
        # No counter reaches 1,000, so each of these decides only among seats that are equal in those before it.
        for counter in (self.swarms, self.experience, self.honey, self.hand_sizes()):
            merits = merits * 1000 + counter
        ranks: Array = 1 + (merits[:, None] > merits[None, :]).sum(axis=0)
        return ranks

    def points(self) -> Array:
        """By seat and game: the share of rivals that the seat stands above, with a tie as half."""
        ranks = self.ranks()
        below = (ranks[:, None] > ranks[None, :]).sum(axis=0)
        tied = (ranks[:, None] == ranks[None, :]).sum(axis=0) - 1
        points: Array = (below + tied / 2) / (self.seats - 1)
        return points

    def wins(self) -> Array:
        """By seat and game: 1 for the first place, which seats that tie for it share."""
        first = self.ranks() == 1
        wins: Array = first / first.sum(axis=0)
        return wins
