"""The forward model: a whole game, with the secrets guessed."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from typing import Protocol

from engine.honey.cards import DECKS, Card, Kind
from engine.honey.editions import Edition
from engine.honey.position import HoneyPosition, Phase
from engine.honey.position import Player as TablePlayer
from engine.honey.state import HoneyState
from honey_arena._honey.views import View, view_from_wire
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
    """Plays by the referee's own rules. Get one from `Request.sample`."""

    def __init__(self, state: HoneyState) -> None:
        super().__init__(state)
        self.players: Sequence[Player] = state.position.players

    @property
    def round(self) -> int:
        return self._state.position.round

    @property
    def decision(self) -> str | None:
        """`play`, `draw` or `consolation`. None once the game is over."""
        phase = self._state.position.phase
        return None if phase == "over" else phase

    def view(self, seat: int) -> View:
        return view_from_wire(self._state.view(seat))


def sample_world(
    cards: Mapping[str, Card], seat: int, phase: Phase, view: View, rng: random.Random, edition: Edition
) -> World:
    seen = {*view.played, *view.hand}
    decks: dict[str, list[str]] = {
        deck: [card.id for card in cards.values() if card.kind == deck and card.id not in seen] for deck in DECKS
    }
    for unseen in decks.values():
        unseen.sort(key=lambda _: rng.random())  # Twice as quick as `shuffle`.
    players = []
    for number, known in enumerate(view.players):
        hand = list(view.hand)
        if number != seat:
            hand = sorted([known.swarm_card, *(decks[deck].pop() for deck in DECKS for _ in range(known.holds[deck]))])
        facts = known.honey, known.experience, known.swarms, known.previous
        players.append(TablePlayer(known.swarm_card, hand, dict(known.holds), *facts))
    revealed = [cards[card] for card in view.revealed]
    position = HoneyPosition(
        cards,
        players,
        decks,
        list(view.played),
        view.round,
        phase,
        revealed,
        list(view.queue),
        view.draws_left,
        edition,
    )
    return World(HoneyState(position))
