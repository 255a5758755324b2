"""Everything on the table, secret or not. It is only data: `rounds` changes it, and `views` shows it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from engine.honey.cards import Card, Kind
from engine.honey.editions import EDITIONS, LATEST_EDITION, Edition

HAND_LIMIT = 9
FULL_BELLY = 8
SWARMS_TO_END = 5

Phase = Literal["play", "draw", "consolation", "over"]


@dataclass(slots=True)
class Player:
    """What one seat has."""

    swarm_card: str
    # Sorted. The swarm card stays in it while played, since it always counts toward the limit.
    hand: list[str]
    # How many of `hand` came from each deck.
    holds: dict[str, int]
    honey: int = 0
    experience: int = 0
    swarms: int = 0
    previous: Kind | None = None

    def copy(self) -> Player:
        hand = self.hand[:]
        holds = self.holds.copy()
        return Player(self.swarm_card, hand, holds, self.honey, self.experience, self.swarms, self.previous)


@dataclass(slots=True)
class HoneyPosition:
    """The whole game at one moment."""

    cards: Mapping[str, Card]
    players: list[Player]
    # The top card is the last.
    decks: dict[str, list[str]]
    played: list[str] = field(default_factory=list)
    round: int = 0
    phase: Phase = "play"
    # This round's card of each seat; empty until the reveal.
    revealed: list[Card] = field(default_factory=list)
    # The seats still to draw or to be consoled. The first is deciding.
    queue: list[int] = field(default_factory=list)
    draws_left: int = 0
    edition: Edition = EDITIONS[LATEST_EDITION]

    def copy(self) -> HoneyPosition:
        return HoneyPosition(
            self.cards,
            [player.copy() for player in self.players],
            {deck: cards[:] for deck, cards in self.decks.items()},
            self.played[:],
            self.round,
            self.phase,
            self.revealed[:],
            self.queue[:],
            self.draws_left,
            self.edition,
        )

    def neighbours(self, seat: int) -> tuple[int, int]:
        """Returns the left neighbour's seat and the right one's. With two seats the opponent is both."""
        return (seat + 1) % len(self.players), (seat - 1) % len(self.players)

    def drawable(self, seat: int) -> list[str]:
        """Lists the decks that a seat may draw from."""
        if len(self.players[seat].hand) >= HAND_LIMIT:
            return []
        return [deck for deck, cards in self.decks.items() if cards]
