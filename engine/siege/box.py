"""What is in the box, and its vocabulary of effects. `box.toml` explains each word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self, TypeVar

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
    """Returns an arc's colour. Each colour has two arcs that lie side by side."""
    return COLOURS[(arc - 1) // 2]


class Card(NamedTuple):
    """A castle card or a treasure. All copies of a card share its id."""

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
        """Says whether the card can be played on a monster in this space."""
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
        """The health that it heals back to when the cards have been played. Only big monsters have more than 0."""
        return self.health - 2 if self.health >= 4 else 0


class Curse(NamedTuple):
    """A token of the monsters' pool that has an effect at once, and never stands on the board."""

    id: str
    name: str
    effect: str
    colour: str | None = None


class Character(NamedTuple):
    """A role of More Munchkin. Its `gift` is what it does better than others."""

    id: str
    name: str
    gift: str
    # A monster's name, and the rule that this character has against it.
    foe: str | None = None
    foe_rule: str | None = None


@dataclass(frozen=True)
class Box:
    """All the game's pieces by their ids, More Munchkin's included."""

    cards: Mapping[str, Card]
    monsters: Mapping[str, Token]
    curses: Mapping[str, Curse]
    characters: Mapping[str, Character]
    # For each table size from 1: the monsters that arrive, turn after turn, in a cycle.
    new_monsters: Sequence[Sequence[int]]
    edition: Edition

    def deck(self, name: str, more: bool) -> list[str]:
        """Lists a deck's cards with all their copies. `more` says whether More Munchkin's cards are in it."""
        deck = []
        for card in self.cards.values():
            if card.deck == name and (more or not card.more):
                deck += [card.id] * card.copies
        return deck

    @cached_property
    def out_of_turn(self) -> frozenset[str]:
        """The ids of the cards that can be played in another seat's turn."""
        effects = ("swap_trophy", "heal", "grow", "raid")
        return frozenset(card.id for card in self.cards.values() if card.effect in effects)

    @cached_property
    def castle_cards(self) -> frozenset[str]:
        """The ids of the castle deck's cards. All others are treasures."""
        return frozenset(card.id for card in self.cards.values() if card.deck == "castle")

    @cached_property
    def reach(self) -> dict[str, frozenset[tuple[str, int]]]:
        """For each card's id, the ring and arc of every space that the card reaches."""
        spaces = list(product(RINGS, ARCS))
        return {card.id: frozenset(space for space in spaces if card.reaches(*space)) for card in self.cards.values()}

    @cached_property
    def foes(self) -> frozenset[str]:
        """The ids of the monsters that some character has a rule against."""
        names = {character.foe for character in self.characters.values()}
        return frozenset(token.id for token in self.monsters.values() if token.name in names)

    @cached_property
    def fought_alone(self) -> frozenset[str]:
        """The ids of the monsters against which nobody may help."""
        return frozenset(token.id for token in self.monsters.values() if token.ability == "no_help")

    def to_wire(self) -> Json:
        rules = {
            "cards": [card._asdict() for card in self.cards.values()],
            "monsters": [token._asdict() for token in self.monsters.values()],
            "curses": [curse._asdict() for curse in self.curses.values()],
            "characters": [character._asdict() for character in self.characters.values()],
            "new_monsters": self.new_monsters,
        }
        return with_edition(rules, self.edition.number)

    @classmethod
    def from_wire(cls, rules: Json) -> Self:
        """Reads rules that are known to be sound. A bot must play on, so a later edition is read as our latest."""

        def read(shape: type[Entry], name: str) -> dict[str, Entry]:
            entries = {}
            for entry in rules[name]:
                values = [entry[field] for field in shape._fields]
                entries[entry["id"]] = shape(*values)
            return entries

        edition = min(rules.get("edition", FIRST_EDITION), LATEST_EDITION)
        return cls(
            cards=read(Card, "cards"),
            monsters=read(Token, "monsters"),
            curses=read(Curse, "curses"),
            characters=read(Character, "characters"),
            new_monsters=rules["new_monsters"],
            edition=EDITIONS[edition],
        )
