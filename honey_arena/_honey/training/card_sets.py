"""The cards to train on. Most games use ours, and the rest use made-up ones, so that other cards are no surprise."""

from collections.abc import Sequence

import numpy as np

from engine.honey.cards import BONUSES, KINDS, Card
from engine.honey.position import FULL_BELLY, HAND_LIMIT

_LARGEST_AMOUNT = 9


def made_up(cards: Sequence[Card], rng: np.random.Generator) -> list[Card]:
    """Changes some of the cards. One set is close to the original, and another is far richer or poorer."""
    share_changed = rng.uniform(0.2, 1)
    mean_base = {"honey": rng.uniform(0.5, 3.5), "research": rng.uniform(0.7, 3)}
    mean_bonus = rng.uniform(1, 3.5)
    share_of_gifts = rng.uniform(0, 0.5)

    def number(mean: float, most: int = _LARGEST_AMOUNT) -> int:
        return int(np.clip(round(rng.normal(mean, 0.9)), 0, most))

    def bonus() -> dict[str, int]:
        return {kind: number(mean_bonus) for kind in KINDS if rng.random() < 0.17}

    def changed(card: Card) -> Card:
        if card.kind == "swarm":
            return card._replace(start_honey=int(rng.integers(FULL_BELLY)), start_cards=number(3.5, HAND_LIMIT - 1))
        left, right, previous = (bonus() for _ in BONUSES)
        gift = bool(rng.random() < share_of_gifts)
        return card._replace(base=number(mean_base[card.kind]), left=left, right=right, previous=previous, gift=gift)

    return [changed(card) if rng.random() < share_changed else card for card in cards]
