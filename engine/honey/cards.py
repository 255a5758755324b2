"""The cards, and their form on the wire."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from engine.game import Json

Kind = Literal["honey", "research", "swarm"]
KINDS: tuple[Kind, ...] = ("honey", "research", "swarm")
DECKS: tuple[Kind, ...] = ("honey", "research")
BONUSES = ("left", "right", "previous")
CARDS_IN_BOX: Mapping[Kind, int] = {"honey": 49, "research": 49, "swarm": 5}


def card_id(kind: Kind, number: int) -> str:
    """Makes an id such as `H07`, `R42` or `S3`."""
    return f"S{number}" if kind == "swarm" else f"{kind[0].upper()}{number:02}"


class Card(NamedTuple):
    """A honey, research or swarm card. Each bonus maps a kind of card to what it adds."""

    id: str
    kind: Kind
    number: int
    base: int = 0
    left: Mapping[str, int] = {}
    right: Mapping[str, int] = {}
    previous: Mapping[str, int] = {}
    gift: bool = False
    start_honey: int = 0
    start_cards: int = 0

    def amount(self, left: str, right: str, previous: str | None) -> int:
        """Returns the honey or draws that it gives, for the kinds played beside it and before it."""
        total = self.base + self.left.get(left, 0) + self.right.get(right, 0)
        if previous:
            total += self.previous.get(previous, 0)
        return total

    def to_wire(self) -> Json:
        """Returns the card as the protocol sends it, with only the fields that its kind has."""
        own = ("start_honey", "start_cards") if self.kind == "swarm" else ("base", *BONUSES, "gift")
        return {field: getattr(self, field) for field in ("id", "kind", "number", *own)}

    @classmethod
    def from_wire(cls, card: Json) -> Self:
        return cls(**{field: card[field] for field in cls._fields if field in card})
