"""The forward model: a whole game, with the secrets guessed."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Protocol

from engine.honey.cards import DECKS, Card, Kind
from engine.honey.editions import Edition
from engine.honey.position import HoneyPosition, Phase
from engine.honey.position import Player as EnginePlayer
from engine.honey.state import HoneyState
from honey_arena._honey.views import PlayerView, View, view_from_wire
from honey_arena._world import Playable


class Player(Protocol):
    """One seat of a `World`: a `PlayerView` with its hand. It changes as the world is played on."""

    @property
    def honey(self) -> int: ...
    @property
    def experience(self) -> int: ...
    @property
    def swarms(self) -> int: ...
    @property
    def swarm_card(self) -> str: ...
    @property
    def previous(self) -> Kind | None: ...
    @property
    def holds(self) -> Mapping[str, int]: ...
    @property
    def hand(self) -> Sequence[str]: ...


class World(Playable[HoneyState]):
    """A whole game that plays by the referee's own rules. Get one from `Request.sample` or `deal`."""

    def __init__(self, state: HoneyState) -> None:
        super().__init__(state)
        self.players: Sequence[Player] = state.position.players
        self.cards: Mapping[str, Card] = state.position.cards

    @property
    def round(self) -> int:
        return self._state.position.round

    @property
    def decision(self) -> str | None:
        """It is `play`, `draw` or `consolation`, or None once the game is over."""
        phase = self._state.position.phase
        return None if phase == "over" else phase

    def view(self, seat: int) -> View:
        return view_from_wire(self._state.view(seat))


def position_of(world: World) -> HoneyPosition:
    """Opens a world to our own code. It is no method, so that it is no part of the public class."""
    return world._state.position


def sample_world(
    cards: Mapping[str, Card], seat: int, phase: Phase, view: View, rng: random.Random, edition: Edition
) -> World:
    """Builds a game that fits this seat's view, with the unseen cards dealt at random."""
    seen = {*view.played, *view.hand}
    decks: dict[str, list[str]] = {}
    for deck in DECKS:
        unseen = [card.id for card in cards.values() if card.kind == deck and card.id not in seen]
        unseen.sort(key=lambda _: rng.random())  # This is twice as quick as `shuffle`.
        decks[deck] = unseen
    players = []
    for number, known in enumerate(view.players):
        hand = list(view.hand) if number == seat else _deal_hand(known, decks)
        players.append(
            EnginePlayer(
                known.swarm_card, hand, dict(known.holds), known.honey, known.experience, known.swarms, known.previous
            )
        )
    position = HoneyPosition(
        cards,
        players,
        decks,
        played=list(view.played),
        round=view.round,
        phase=phase,
        revealed=[cards[card] for card in view.revealed],
        queue=list(view.queue),
        draws_left=view.draws_left,
        edition=edition,
    )
    return World(HoneyState(position))


def _deal_hand(rival: PlayerView, decks: Mapping[str, list[str]]) -> list[str]:
    """Takes as many cards off each deck as the rival is known to hold."""
    hand = [rival.swarm_card]
    for deck in DECKS:
        for _ in range(rival.holds[deck]):
            hand.append(decks[deck].pop())
    return sorted(hand)
