"""A set of cards as arrays, so that thousands of cards can be looked up in one call."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.honey.cards import CARDS_IN_BOX, KINDS, Card, card_id

Array = NDArray[Any]

# A kind is its index in `KINDS`. The first two also number the decks.
HONEY, RESEARCH, SWARM, NO_KIND = range(4)
# A card is its index in this list, which is the same for every set of cards.
CARD_IDS = [card_id(kind, number) for kind in KINDS for number in range(1, CARDS_IN_BOX[kind] + 1)]
CARD_INDEX = {card: index for index, card in enumerate(CARD_IDS)}
NO_CARD = len(CARD_IDS)
DECK_SIZE = CARDS_IN_BOX["honey"]
FIRST_SWARM_CARD = 2 * DECK_SIZE
KIND_OF = np.repeat(np.arange(4, dtype=np.int16), [*CARDS_IN_BOX.values(), 1])


class CardTable:
    """What each card does. Every array is indexed by the card, and has an entry of zero for `NO_CARD`."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = sorted(cards, key=lambda card: CARD_INDEX[card.id])
        self.gift = np.array([card.gift for card in self.cards] + [False])
        self.start_honey = np.array([card.start_honey for card in self.cards] + [0], np.int16)
        self.start_cards = np.array([card.start_cards for card in self.cards] + [0], np.int16)
        base = np.array([card.base for card in self.cards] + [0], np.int16)
        previous = _by_kind([card.previous for card in self.cards])
        left = _by_kind([card.left for card in self.cards])
        right = _by_kind([card.right for card in self.cards])
        # By the card, the kind that its owner played before, the kind on its left, and the kind on its right.
        self.amount: Array = (
            base[:, None, None, None] + previous[:, :, None, None] + left[:, None, :, None] + right[:, None, None, :]
        )


def _by_kind(bonuses: list[Mapping[str, int]]) -> Array:
    """Returns a row for each card and a column for each kind, with zeros for `NO_CARD` and `NO_KIND`."""
    table = np.zeros((NO_CARD + 1, NO_KIND + 1), np.int16)
    table[:NO_CARD, :NO_KIND] = [[bonus.get(kind, 0) for kind in KINDS] for bonus in bonuses]
    return table
