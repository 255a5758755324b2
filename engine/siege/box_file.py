"""Checks a box, naming the entry and the field of any mistake."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.editions import read_edition
from engine.fields import (
    FieldError,
    check_version,
    did_you_mean,
    known_keys,
    one_of,
    quoted,
    true_or_false,
    value_under,
    whole_number,
)
from engine.game import Json
from engine.siege.box import COLOURS, DECKS, FIGHTING_RINGS, FIRST_MONSTERS, RINGS, Box, Card, Character, Curse, Token
from engine.siege.editions import EDITIONS, LATEST_EDITION

FORMAT_VERSION = 1
MOST_SEATS = 6
# By deck and whether it is More Munchkin's.
_CARDS_IN_BOX = {("castle", False): 45, ("treasure", False): 28, ("castle", True): 1, ("treasure", True): 7}
_TOKENS = 39
_CHARACTERS = 7
_MAX_NAME_CHARS = 40


class _Effect(NamedTuple):
    """The type that a card with this effect has unless it says otherwise, and the fields that the effect takes."""

    usual_type: str
    fields: tuple[str, ...] = ()


class _Entry(NamedTuple):
    """One table of the file. `place` ends in "field", so that a field's name can follow it in a message."""

    fields: Json
    place: str


CARD_EFFECTS = {
    "hit": _Effect("hit", ("rings", "colour")),
    "weapon": _Effect("weapon", ("amount",)),
    "damage": _Effect("potion", ("amount", "rings", "colour")),
    "move": _Effect("special", ("to", "rings", "colour")),
    "stop": _Effect("special", ("rings", "colour")),
    "replace": _Effect("special", ("rings", "colour")),
    "fortify": _Effect("special"),
    "rebuild": _Effect("special"),
    "draw": _Effect("special", ("amount",)),
    "redraw": _Effect("special"),
    "bonus": _Effect("special", ("amount",)),
    "swap_trophy": _Effect("curse"),
    "steal_treasure": _Effect("curse"),
    "heal": _Effect("enhancer"),
    "grow": _Effect("enhancer", ("amount",)),
    "raid": _Effect("enhancer"),
}
CURSE_EFFECTS = ("no_help", "clockwise", "anticlockwise", "advance", "mend", "lose_card")
ABILITIES = ("no_help", "swift")
GIFTS = ("two_weapons", "teleport", "steal", "extra_card", "salvage", "treasure_points", "helper_bonus")
FOE_RULES = ("needs_help", "no_specials", "cannot_slay", "three_hits", "boo", "no_treasure")
_TYPES = ("hit", "weapon", "potion", "special", "curse", "enhancer")
_ORIGINS = ("rulebook", "published", "ours")
_EFFECT_FIELDS = ("amount", "rings", "colour", "to")
_CARD_KEYS = ("effect", "copies", "type", "more", *_EFFECT_FIELDS)
_KEYS = {
    "castle": _CARD_KEYS,
    "treasure": _CARD_KEYS,
    "monster": ("health", "treasures", "ability", "copies"),
    "curse": ("effect", "colour", "copies"),
    "character": ("gift", "foe", "foe_rule"),
}


def box_from_file(document: Json) -> Box:
    """Reads every entry of a parsed file, and checks that they add up to a whole box."""
    check_version(document, FORMAT_VERSION)
    edition = read_edition(document, LATEST_EDITION)
    reader = _Reader(known_keys(document, ("version", "edition", "new_monsters", *_KEYS)))
    cards: list[Card] = []
    for deck in DECKS:
        cards += [reader.card(deck, entry.fields, entry.place) for entry in reader.entries(deck)]
    monsters: list[Token] = []
    for entry in reader.entries("monster"):
        monsters += reader.monsters(entry.fields, entry.place)
    curses: list[Curse] = []
    for entry in reader.entries("curse"):
        curses += reader.curses(entry.fields, entry.place)
    characters = [reader.character(entry.fields, entry.place, monsters) for entry in reader.entries("character")]

    for (deck, more), wanted in _CARDS_IN_BOX.items():
        found = sum(card.copies for card in cards if card.deck == deck and card.more == more)
        _check_total(deck, found, wanted, f"{deck} cards {'with' if more else 'without'} more = true")
    _check_total("monster", len(monsters) + len(curses), _TOKENS, "monsters and curses together")
    _check_total("character", len(characters), _CHARACTERS, "characters")
    if len(monsters) < FIRST_MONSTERS:
        raise FieldError("monster", f"the set-up needs {FIRST_MONSTERS} monsters. Turn some curses into monsters.")
    return Box(
        {card.id: card for card in cards},
        {token.id: token for token in monsters},
        {curse.id: curse for curse in curses},
        {character.id: character for character in characters},
        _read_new_monsters(reader.sections.get("new_monsters")),
        EDITIONS[edition],
    )


def box_from_rules(rules: Json) -> Box:
    """Checks the box of a replay or a ladder, by putting it back into the shape of a file."""

    def entries(name: str, deck: str | None = None) -> list[Json]:
        listed = rules.get(name)
        if not isinstance(listed, list) or not all(isinstance(entry, dict) for entry in listed):
            raise FieldError(name, "expected a list of objects.")
        return [_as_in_a_file(entry) for entry in listed if entry.get("deck") == deck]

    edition = read_edition(rules, LATEST_EDITION)
    document = {deck: entries("cards", deck) for deck in DECKS}
    document |= {name: entries(f"{name}s") for name in ("monster", "curse", "character")}
    return box_from_file({**document, "edition": edition, "new_monsters": rules.get("new_monsters")})


def _as_in_a_file(entry: Json) -> Json:
    """Drops what the wire adds to an entry: its id, its deck, nulls, and the fields that its effect does not take."""
    added = {"id", "deck"}
    effect = CARD_EFFECTS.get(str(entry.get("effect")))
    if effect and "deck" in entry:
        added.update(key for key in _EFFECT_FIELDS if key not in effect.fields)
    return {key: value for key, value in entry.items() if key not in added and value is not None}


def _check_total(section: str, found: int, wanted: int, what: str) -> None:
    if found != wanted:
        cure = f"Add {wanted - found}" if found < wanted else f"Remove {found - wanted}"
        raise FieldError(section, f"the box holds {wanted} {what}, not {found}. {cure}, counting copies.")


def _read_new_monsters(cycles: object) -> list[list[int]]:
    """Reads how many monsters arrive each turn, for each table size. A list is a cycle of such counts."""
    if not isinstance(cycles, list) or len(cycles) != MOST_SEATS:
        raise FieldError("new_monsters", "expected an entry for each of 1 to 6 seats, like [1, 2, 2, [1, 2], 2, 2].")
    read = []
    for seats, cycle in enumerate(cycles, 1):
        counts = cycle if isinstance(cycle, list) and 0 < len(cycle) <= 20 else [cycle]
        read.append([whole_number(count, range(1, 7), f"new_monsters, entry {seats}") for count in counts])
    return read


class _Reader:
    """Reads the entries of one file, and gives each an id that no other has."""

    def __init__(self, sections: Json) -> None:
        self.sections = sections
        self._ids: set[str] = set()

    def entries(self, section: str) -> Iterator[_Entry]:
        """Yields the entries of a section, with their keys, name and origin checked."""
        entries = self.sections.get(section, [])
        if not isinstance(entries, list) or len(entries) > 100:
            raise FieldError(section, f"expected a list of up to 100: write {section} = [ ... ], or [[{section}]].")
        for position, entry in enumerate(entries, 1):
            place = f"{section} entry {position}"
            if not isinstance(entry, dict):
                raise FieldError(place, 'expected a table, like { name = "...", ... }.')
            name = value_under(entry, "name")
            sound = isinstance(name, str) and 0 < len(name.strip()) <= _MAX_NAME_CHARS and name.isprintable()
            if sound:
                place += f" ({str(name).strip()})"
            fields = known_keys(entry, ("name", "origin", *_KEYS[section]), place)
            if not sound:
                raise FieldError(f"{place}, field name", f"give 1 to {_MAX_NAME_CHARS} printable characters in quotes.")
            one_of(fields.get("origin", "ours"), _ORIGINS, f"{place}, field origin")
            yield _Entry({**fields, "name": str(name).strip()}, f"{place}, field")

    def _id(self, name: str, otherwise: str) -> str:
        """Makes a new id from a name. It is ASCII, so that any bot can echo it."""
        unpunctuated = re.sub(r"[,']", "", name.lower())
        words = re.sub(r"[^a-z0-9]+", "-", unpunctuated).strip("-")
        stem = words if name.isascii() and words else otherwise
        unique = stem
        repeat = 1
        while unique in self._ids:
            repeat += 1
            unique = f"{stem}-{repeat}"
        self._ids.add(unique)
        return unique

    def card(self, deck: str, fields: Json, place: str) -> Card:
        effect = one_of(fields.get("effect"), CARD_EFFECTS, f"{place} effect")
        usual_type, takes = CARD_EFFECTS[effect]
        for key in _EFFECT_FIELDS:
            if key in fields and key not in takes:
                raise FieldError(f"{place} {key}", f"the effect {effect} takes no {key}. Remove it.")
        return Card(
            id=self._id(fields["name"], deck),
            name=fields["name"],
            deck=deck,
            type=one_of(fields.get("type", usual_type), _TYPES, f"{place} type"),
            effect=effect,
            copies=_copies(fields, place),
            amount=_amount(fields, effect, place),
            rings=_rings(fields, effect, place),
            colour=_optional(fields, "colour", COLOURS, place),
            to=one_of(fields.get("to"), RINGS[:-1], f"{place} to") if "to" in takes else None,
            more=true_or_false(fields.get("more", False), f"{place} more"),
        )

    def monsters(self, fields: Json, place: str) -> list[Token]:
        """Reads one entry, and returns a token with an id of its own for each copy."""
        name = fields["name"]
        health = whole_number(fields.get("health"), range(1, 6), f"{place} health")
        treasures = whole_number(fields.get("treasures"), range(5), f"{place} treasures")
        ability = _optional(fields, "ability", ABILITIES, place)
        copies = _copies(fields, place)
        return [Token(self._id(name, "monster"), name, health, treasures, ability) for _ in range(copies)]

    def curses(self, fields: Json, place: str) -> list[Curse]:
        """Reads one entry, and returns a curse with an id of its own for each copy."""
        name = fields["name"]
        effect = one_of(fields.get("effect"), CURSE_EFFECTS, f"{place} effect")
        colour = _optional(fields, "colour", COLOURS, place)
        if colour and effect != "advance":
            raise FieldError(f"{place} colour", f"the effect {effect} takes no colour. Remove it.")
        return [Curse(self._id(name, "curse"), name, effect, colour) for _ in range(_copies(fields, place))]

    def character(self, fields: Json, place: str, monsters: list[Token]) -> Character:
        foe = None
        rule = None
        if "foe" in fields or "foe_rule" in fields:
            names = {token.name.lower(): token.name for token in monsters}
            typed = str(fields.get("foe", "")).strip()
            foe = names.get(typed.lower())
            if not foe:
                raise FieldError(f"{place} foe", f"no monster is named {quoted(typed)}. {did_you_mean(typed, names)}")
            rule = one_of(fields.get("foe_rule"), FOE_RULES, f"{place} foe_rule")
        gift = one_of(fields.get("gift"), GIFTS, f"{place} gift")
        return Character(self._id(fields["name"], "character"), fields["name"], gift, foe, rule)


def _copies(fields: Json, place: str) -> int:
    return whole_number(fields.get("copies", 1), range(1, 46), f"{place} copies")


def _optional(fields: Json, key: str, words: tuple[str, ...], place: str) -> str | None:
    return one_of(fields[key], words, f"{place} {key}") if key in fields else None


def _amount(fields: Json, effect: str, place: str) -> int:
    """Reads a card's amount. A hit card always deals 1, and a card whose effect takes no amount has 0."""
    if "amount" in CARD_EFFECTS[effect].fields:
        return whole_number(fields.get("amount"), range(1, 6), f"{place} amount")
    return 1 if effect == "hit" else 0


def _rings(fields: Json, effect: str, place: str) -> list[str]:
    """Reads the rings that a card reaches, and returns them from the outside in. One ring needs no list around it."""
    if "rings" not in CARD_EFFECTS[effect].fields:
        return []
    usual = FIGHTING_RINGS if effect in ("hit", "damage", "replace") else RINGS
    allowed = FIGHTING_RINGS if effect in ("hit", "replace") else RINGS
    typed = fields.get("rings", list(usual))
    listed = typed if isinstance(typed, list) and typed else [typed]
    rings = {one_of(ring, allowed, f"{place} rings") for ring in listed}
    return [ring for ring in RINGS if ring in rings]
