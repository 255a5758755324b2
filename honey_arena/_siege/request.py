"""One question to a bot."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.dice import Dice
from engine.game import Json
from engine.siege.box import Box, Card, Character, Curse, Token
from engine.siege.editions import LATEST_EDITION
from engine.siege.state import SiegeState
from engine.siege.views import position_from_view
from honey_arena._siege.views import PlayerView, View, view_from_wire
from honey_arena._siege.world import World

__all__ = ["LATEST_EDITION", "Request", "request_reader"]


@dataclass(frozen=True)
class Request:
    """A decision to make in Munchkin Panic, with all that the seat knows."""

    decision: str
    legal: Sequence[str]
    view: View
    # As on the wire: all that this seat saw since the request before.
    events: Sequence[Mapping[str, Any]]
    move_ms: int
    bank_ms: int
    # The rest are the same for a whole match.
    seat: int
    mode: str
    # Seeded from `bot_seed`, so that the match's seed repeats your choices.
    rng: random.Random
    # Yours to fill. Each match starts with an empty one.
    memory: dict[str, Any]
    _box: Box = field(repr=False)
    edition: int = LATEST_EDITION
    # The values of those in bot.toml, by name.
    parameters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def cards(self) -> Mapping[str, Card]:
        return self._box.cards

    @property
    def tokens(self) -> Mapping[str, Token]:
        """Every monster as printed."""
        return self._box.monsters

    @property
    def characters(self) -> Mapping[str, Character]:
        return self._box.characters

    @property
    def curses(self) -> Mapping[str, Curse]:
        return self._box.curses

    @property
    def new_monsters(self) -> Sequence[Sequence[int]]:
        """For each table size from 1: how many monsters arrive, turn after turn, in a cycle."""
        return self._box.new_monsters

    @property
    def me(self) -> PlayerView:
        return self.view.players[self.seat]

    @property
    def hand(self) -> list[Card]:
        return [self.cards[card] for card in self.view.hand]

    def sample(self) -> World:
        """Guesses a game at this very decision: rivals' hands, the decks, the pool and the die."""
        rng = self.rng

        def shuffle(things: list[str]) -> list[str]:
            return sorted(things, key=lambda _: rng.random())

        dice = Dice(str(rng.getrandbits(64)), "sample")
        position = position_from_view(self._box, self.mode, self.view._wire, self.seat, self.decision, shuffle, dice)
        return World(SiegeState(position))


def request_reader(start: Json, edition: int) -> Callable[[Json], Request]:
    """Returns the function that turns each `act` message of this match into a `Request`."""
    box = Box.from_wire(start["rules"])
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
            mode=start["mode"],
            _box=box,
            rng=rng,
            memory=memory,
            edition=edition,
            parameters=start.get("parameters", {}),
        )

    return read
