"""Chooses the rivals and the cards of each training table."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import deal
from engine.honey.cards import Card
from engine.honey.editions import EDITIONS, LATEST_EDITION
from honey_arena._honey.batch_players import BatchPlayer, GreedyPlayer, NetworkPlayer, SloppyPlayer
from honey_arena._honey.expert.network import Network
from honey_arena._honey.training.card_sets import made_up
from honey_arena._honey.training.self_play import Seating

# By the number of seats.
_GAMES_AT_A_TABLE = {2: 640, 3: 320, 4: 400, 5: 320}
_SHARE_OF_MADE_UP_CARDS = 0.2
_SHARE_OF_GAMES_WITH_RIVALS = 0.6
_TURNS_BETWEEN_COPIES = 10


class Rivals(Protocol):
    """Says against whom, and with which cards, a network learns."""

    def seatings(self, learner: Network, rng: np.random.Generator) -> list[Seating]:
        """Deals the games for one turn of playing and learning."""


class League:
    """Seats the network with itself, with its own earlier copies, and with simple bots.

    Against itself alone, it would forget how to punish the mistakes that it has outgrown.
    """

    def __init__(self, card_sets: Sequence[Sequence[Card]]) -> None:
        self._tables = [CardTable(cards) for cards in card_sets]
        self._earlier_copies: list[Network] = []
        self._turns = 0

    def seatings(self, learner: Network, rng: np.random.Generator) -> list[Seating]:
        if self._turns % _TURNS_BETWEEN_COPIES == 0:
            self._earlier_copies.append(learner.copy())
        self._turns += 1
        return [self._seating(seats, count, rng) for seats, count in _GAMES_AT_A_TABLE.items()]

    def _seating(self, seats: int, count: int, rng: np.random.Generator) -> Seating:
        games = deal(self._cards(rng), EDITIONS[LATEST_EDITION], seats, count, rng)
        has_rivals = rng.random(count) < _SHARE_OF_GAMES_WITH_RIVALS
        is_rival = has_rivals & (rng.random((seats, count)) < 0.8)
        is_rival[0] = False
        return Seating(games, self._rival(rng), is_rival)

    def _cards(self, rng: np.random.Generator) -> CardTable:
        table = self._tables[rng.integers(len(self._tables))]
        return CardTable(made_up(table.cards, rng)) if rng.random() < _SHARE_OF_MADE_UP_CARDS else table

    def _rival(self, rng: np.random.Generator) -> BatchPlayer:
        roll = rng.random()
        if roll < 0.25:
            return GreedyPlayer()
        if roll < 0.45:
            return SloppyPlayer(GreedyPlayer(), share=rng.random() ** 2)
        # The square favours the early copies, whose habits differ most from the network's own.
        earlier = self._earlier_copies[int(rng.random() ** 2 * len(self._earlier_copies))]
        return NetworkPlayer(earlier, firmness=rng.uniform(1, 5))
