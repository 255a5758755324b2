"""One question to a bot."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.game import Json
from engine.honey.cards import Card
from engine.honey.editions import EDITIONS, LATEST_EDITION
from honey_arena._honey.views import PlayerView, View, view_from_wire
from honey_arena._honey.world import World, sample_world

__all__ = ["LATEST_EDITION", "Request", "request_reader"]


@dataclass(frozen=True)
class Request:
    """A decision to make in Proper Honey, with all that the seat knows."""

    decision: Literal["play", "draw", "consolation"]
    legal: Sequence[str]
    view: View
    # As on the wire: all that this seat saw since the request before.
    events: Sequence[Mapping[str, Any]]
    move_ms: int
    bank_ms: int
    # The rest are the same for a whole match.
    seat: int
    cards: Mapping[str, Card]
    # Seeded from `bot_seed`, so that the match's seed repeats your choices.
    rng: random.Random
    # Yours to fill. Each match starts with an empty one.
    memory: dict[str, Any]
    edition: int = LATEST_EDITION
    # The values of those in bot.toml, by name.
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def me(self) -> PlayerView:
        return self.view.players[self.seat]

    @property
    def rivals(self) -> list[PlayerView]:
        """The other seats, from the left neighbour round the table to the right neighbour."""
        return [*self.view.players[self.seat + 1 :], *self.view.players[: self.seat]]

    @property
    def hand(self) -> list[Card]:
        return [self.cards[card] for card in self.view.hand]

    def sample(self) -> World:
        """Guesses a game at this very decision. Rivals' hands and the decks are dealt from the unseen cards."""
        edition = EDITIONS[min(self.edition, LATEST_EDITION)]
        return sample_world(self.cards, self.seat, self.decision, self.view, self.rng, edition)


def request_reader(start: Json, edition: int) -> Callable[[Json], Request]:
    """Returns the function that turns each `act` message of this match into a `Request`."""
    cards = {card["id"]: Card.from_wire(card) for card in start["rules"]["cards"]}
    rng = random.Random(start["bot_seed"])
    memory: dict[str, Any] = {}

    def read(act: Json) -> Request:
        return Request(
            decision=act["decision"],
            legal=act["legal"],
            view=view_from_wire(act["view"]),
            events=act["events"],
            move_ms=act["time"]["move_ms"],
            bank_ms=act["time"]["bank_ms"],
            seat=start["seat"],
            cards=cards,
            rng=rng,
            memory=memory,
            edition=edition,
            parameters=start.get("parameters", {}),
        )

    return read
