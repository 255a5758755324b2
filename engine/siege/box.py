"""What is in the box, and its vocabulary of effects. `box.toml` explains each word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from engine.editions import FIRST_EDITION, with_edition
from engine.game import Json
from engine.siege.editions import EDITIONS, LATEST_EDITION, Edition

# From the outside in.
RINGS = ("forest", "archer", "knight", "swordsman", "castle")
FIGHTING_RINGS = RINGS[1:4]
ARCS = range(1, 7)
COLOURS = ("red", "green", "blue")
DECKS = ("castle", "treasure")
FIRST_MONSTERS = 4
# The effects that wound a monster, and so can be offered as help.
BLOWS = ("hit", "weapon", "damage")

Entry = TypeVar("Entry", "Card", "Token", "Curse", "Character")


def colour_of(arc: int) -> str:
    return COLOURS[(arc - 1) // 2]


class Card(NamedTuple):
    """All copies of a card share its id."""

    id: str
    name: str
    deck: str
    type: str
    effect: str
    copies: int = 1
    amount: int = 0
    rings: Sequence[str] = ()
    colour: str | None = None
    to: str | None = None
    more: bool = False

    def reaches(self, ring: str, arc: int) -> bool:
        return ring in self.rings and (self.colour is None or self.colour == colour_of(arc))


class Token(NamedTuple):
    """A monster as printed."""

    id: str
    name: str
    health: int
    treasures: int
    ability: str | None = None

    @property
    def floor(self) -> int:
        """Wounds below this heal when the cards have been played. Only the big monsters have one."""
        return self.health - 2 if self.health >= 4 else 0


class Curse(NamedTuple):
    id: str
    name: str
    effect: str
    colour: str | None = None


class Character(NamedTuple):
    id: str
    name: str
    gift: str
    # A monster's name, and the rule that this character has against it.
    foe: str | None = None
    foe_rule: str | None = None


@dataclass(frozen=True)
class Box:
    """Everything by its id, More Munchkin included."""

    cards: Mapping[str, Card]
    monsters: Mapping[str, Token]
    curses: Mapping[str, Curse]
    characters: Mapping[str, Character]
    # For each table size from 1: the monsters that arrive, turn after turn, in a cycle.
    new_monsters: Sequence[Sequence[int]]
    edition: Edition

    def deck(self, name: str, more: bool) -> list[str]:
        cards = [card for card in self.cards.values() if card.deck == name and (more or not card.more)]
        return [card.id for card in cards for _ in range(card.copies)]

    @cached_property
    def out_of_turn(self) -> frozenset[str]:
        effects = ("swap_trophy", "heal", "grow", "raid")
        return frozenset(card.id for card in self.cards.values() if card.effect in effects)

    def to_wire(self) -> Json:
        parts: dict[str, Mapping[str, Any]] = {
            "cards": self.cards,
            "monsters": self.monsters,
            "curses": self.curses,
            "characters": self.characters,
        }
        wire = {name: [entry._asdict() for entry in entries.values()] for name, entries in parts.items()}
        return with_edition({**wire, "new_monsters": self.new_monsters}, self.edition.number)

    @classmethod
    def from_wire(cls, rules: Json) -> Self:
        """For rules that are known to be sound. A bot must play on, so a later edition is read as our latest."""

        def read(shape: type[Entry], name: str) -> dict[str, Entry]:
            return {entry["id"]: shape(*(entry[field] for field in shape._fields)) for entry in rules[name]}

        parts = read(Card, "cards"), read(Token, "monsters"), read(Curse, "curses"), read(Character, "characters")
        edition = min(rules.get("edition", FIRST_EDITION), LATEST_EDITION)
        return cls(*parts, rules["new_monsters"], EDITIONS[edition])
