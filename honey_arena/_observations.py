"""A seat's view as numbers. Trained policies depend on this layout, so it never changes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.honey.cards import CARDS_IN_BOX, DECKS, KINDS, card_id
from engine.honey.table import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END
from honey_arena._views import View

Observation = dict[str, NDArray[Any]]

_CARDS = [card_id(kind, number) for kind in KINDS for number in range(1, CARDS_IN_BOX[kind] + 1)]
ACTIONS = (*(f"play:{card}" for card in _CARDS), "draw:honey", "draw:research", "take:honey")
_DECISIONS = ("play", "draw", "consolation")
_MOST_SEATS = 5
_PER_SEAT = 12
SIZE = 2 * len(_CARDS) + len(_DECISIONS) + len(DECKS) + 1 + _MOST_SEATS * _PER_SEAT


def observe(view: View, seat: int, decision: str | None, legal: Sequence[str]) -> Observation:
    hand, played = set(view.hand), set(view.played)
    numbers: list[float] = [
        *(card in hand for card in _CARDS),
        *(card in played for card in _CARDS),
        *(decision == kind for kind in _DECISIONS),
        *(view.decks[deck] / CARDS_IN_BOX[deck] for deck in DECKS),
        view.draws_left / HAND_LIMIT,
    ]
    for step in range(len(view.players)):
        other = (seat + step) % len(view.players)
        player = view.players[other]
        on_table = view.revealed[other][0] if view.revealed else None
        numbers += [1, player.honey / (2 * FULL_BELLY), player.experience / 16, player.swarms / SWARMS_TO_END]
        numbers += [player.holds[deck] / HAND_LIMIT for deck in DECKS]
        numbers += [player.previous == kind for kind in KINDS] + [on_table == letter for letter in "HRS"]
    numbers += [0] * (SIZE - len(numbers))
    return {
        "observation": np.array(numbers, np.float32).clip(0, 1),
        "action_mask": np.array([action in legal for action in ACTIONS], np.int8),
    }
