"""The forward model: a whole game, with the secrets guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Protocol

from engine.siege.box import Card, Token
from engine.siege.position import Attack, Monster, Offer, Pending, SiegePosition, Trophy
from engine.siege.state import SiegeState
from honey_arena._siege.views import View, view_from_wire
from honey_arena._world import Playable


class Player(Protocol):
    """One seat of a `World`, with its hand. It changes as the world is played on."""

    @property
    def character(self) -> str | None: ...
    @property
    def score(self) -> int: ...
    @property
    def trophies(self) -> Sequence[Trophy]: ...
    @property
    def due(self) -> int: ...
    @property
    def hand(self) -> Sequence[str]: ...


class World(Playable[SiegeState]):
    """A whole game that plays by the referee's own rules. Get one from `Request.sample` or `deal`.

    Its properties mean the same as a `View`'s.
    """

    def __init__(self, state: SiegeState) -> None:
        super().__init__(state)
        position = state.position
        self._position = position
        self.players: Sequence[Player] = position.players
        self.monsters: Mapping[str, Monster] = position.monsters
        self.walls: Sequence[int] = position.walls
        self.towers: Sequence[bool] = position.towers

    @property
    def cards(self) -> Mapping[str, Card]:
        return self._position.box.cards

    @property
    def tokens(self) -> Mapping[str, Token]:
        return self._position.box.monsters

    @property
    def decision(self) -> str | None:
        """The kind of decision that is due, or None once the game is over."""
        return self._position.decision

    @property
    def outcome(self) -> str | None:
        """It is `held` or `fallen` once the game is over, and None until then."""
        return self._position.outcome

    @property
    def turn(self) -> int:
        return self._position.turn

    @property
    def active(self) -> int:
        return self._position.active

    @property
    def pending(self) -> Pending | None:
        return self._position.now.pending

    @property
    def attacks(self) -> Sequence[Attack]:
        return self._position.now.attacks

    @property
    def help_against(self) -> str | None:
        return self._position.now.help_against

    @property
    def offers(self) -> Sequence[Offer]:
        return self._position.now.offers

    @property
    def deal(self) -> Offer | None:
        return self._position.now.deal

    def view(self, seat: int) -> View:
        return view_from_wire(self._state.view(seat))


def position_of(world: World) -> SiegePosition:
    """Opens a world to our own code. It is no method, so that it is no part of the public class."""
    return world._state.position
