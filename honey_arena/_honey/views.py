"""The `view` of the protocol, typed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from engine.game import Json
from engine.honey.cards import Card, Kind

__all__ = ["Card", "PlayerView", "View", "view_from_wire"]


@dataclass(frozen=True)
class PlayerView:
    """What everyone knows about one seat."""

    honey: int
    experience: int
    swarms: int
    swarm_card: str
    # The kind that it played in the last finished round.
    previous: Kind | None
    # How many of its cards came from each deck.
    holds: Mapping[str, int]


@dataclass(frozen=True)
class View:
    """What one seat knows. `protocol.md` explains each field."""

    round: int
    hand: Sequence[str]
    decks: Mapping[str, int]
    played: Sequence[str]
    players: Sequence[PlayerView]
    revealed: Sequence[str]
    queue: Sequence[int]
    draws_left: int


def view_from_wire(view: Json) -> View:
    players = [PlayerView(**_fields_of(PlayerView, player)) for player in view["players"]]
    return View(**{**_fields_of(View, view), "players": players})


def _fields_of(shape: type[Any], wire: Json) -> Json:
    """Picks out the fields that a dataclass has, since a later referee may send more."""
    return {field.name: wire[field.name] for field in fields(shape)}
