"""Checks a box, naming the entry and the field of any mistake."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.editions import read_edition
from engine.fields import FieldError, check_version, did_you_mean, known_keys, one_of, quoted
from engine.fields import true_or_false as flag
from engine.fields import whole_number as number
from engine.game import Json
from engine.siege.box import COLOURS, DECKS, FIGHTING_RINGS, FIRST_MONSTERS, RINGS, Box, Card, Character, Curse, Token
from engine.siege.editions import EDITIONS, LATEST_EDITION

FORMAT_VERSION = 1
MOST_SEATS = 6
# By deck and whether it is More Munchkin's.
_CARDS_IN_BOX = {("castle", False): 45, ("treasure", False): 28, ("castle", True): 1, ("treasure", True): 7}
_TOKENS, _CHARACTERS = 39, 7
_MAX_NAME_CHARS = 40


class _Effect(NamedTuple):
    usual_type: str
    fields: tuple[str, ...] = ()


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
    check_version(document, FORMAT_VERSION)
    edition = read_edition(document, LATEST_EDITION)
    reader = _Reader(known_keys(document, ("version", "edition", "new_monsters", *_KEYS)))
    cards = [reader.card(deck, *entry) for deck in DECKS for entry in reader.entries(deck)]
    monsters = [token for entry in reader.entries("monster") for token in reader.monsters(*entry)]
    curses = [token for entry in reader.entries("curse") for token in reader.curses(*entry)]
    characters = [reader.character(*entry, monsters) for entry in reader.entries("character")]
    for (deck, more), wanted in _CARDS_IN_BOX.items():
        held = sum(card.copies for card in cards if (card.deck, card.more) == (deck, more))
        _check_total(deck, held, wanted, f"{deck} cards {'with' if more else 'without'} more = true")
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
    def entries(name: str, deck: str | None = None) -> list[Json]:
        listed = rules.get(name)
        if not isinstance(listed, list) or not all(isinstance(entry, dict) for entry in listed):
            raise FieldError(name, "expected a list of objects.")
        return [
            {key: value for key, value in entry.items() if key not in ("id", "deck") and _is_given(key, value, entry)}
            for entry in listed
            if entry.get("deck") == deck
        ]

    edition = read_edition(rules, LATEST_EDITION)
    document = {deck: entries("cards", deck) for deck in DECKS}
    document |= {name: entries(f"{name}s") for name in ("monster", "curse", "character")}
    return box_from_file({**document, "edition": edition, "new_monsters": rules.get("new_monsters")})


def _is_given(key: str, value: object, entry: Json) -> bool:
    """The wire fills in the fields that a card's effect does not take."""
    effect = CARD_EFFECTS.get(str(entry.get("effect"))) if "deck" in entry else None
    return value is not None and not (effect and key in _EFFECT_FIELDS and key not in effect.fields)


def _check_total(section: str, held: int, wanted: int, what: str) -> None:
    if held != wanted:
        cure = f"Add {wanted - held}" if held < wanted else f"Remove {held - wanted}"
        raise FieldError(section, f"the box holds {wanted} {what}, not {held}. {cure}, counting copies.")


def _read_new_monsters(cycles: object) -> list[list[int]]:
    if not isinstance(cycles, list) or len(cycles) != MOST_SEATS:
        raise FieldError("new_monsters", "expected an entry for each of 1 to 6 seats, like [1, 2, 2, [1, 2], 2, 2].")
    read = []
    for seats, cycle in enumerate(cycles, 1):
        counts = cycle if isinstance(cycle, list) and 0 < len(cycle) <= 20 else [cycle]
        read.append([number(count, range(1, 7), f"new_monsters, entry {seats}") for count in counts])
    return read


class _Reader:
    def __init__(self, sections: Json) -> None:
        self.sections = sections
        self._ids: set[str] = set()

    def entries(self, section: str) -> Iterator[tuple[Json, str]]:
        """The fields of each, and the start of the place of any field."""
        entries = self.sections.get(section, [])
        if not isinstance(entries, list) or len(entries) > 100:
            raise FieldError(section, f"expected a list of up to 100: write {section} = [ ... ], or [[{section}]].")
        for position, entry in enumerate(entries, 1):
            place = f"{section} entry {position}"
            if not isinstance(entry, dict):
                raise FieldError(place, 'expected a table, like { name = "...", ... }.')
            name = next((value for key, value in entry.items() if key.strip().lower() == "name"), None)
            sound = isinstance(name, str) and 0 < len(name.strip()) <= _MAX_NAME_CHARS and name.isprintable()
            place += f" ({str(name).strip()})" if sound else ""
            fields = known_keys(entry, ("name", "origin", *_KEYS[section]), place)
            if not sound:
                raise FieldError(f"{place}, field name", f"give 1 to {_MAX_NAME_CHARS} printable characters in quotes.")
            one_of(fields.get("origin", "ours"), _ORIGINS, f"{place}, field origin")
            yield {**fields, "name": str(name).strip()}, f"{place}, field"

    def _id(self, name: str, otherwise: str) -> str:
        """ASCII, so that any bot can echo it."""
        words = re.sub(r"[^a-z0-9]+", "-", re.sub(r"[,']", "", name.lower())).strip("-")
        stem = unique = words if name.isascii() and words else otherwise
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
        usual_rings = FIGHTING_RINGS if effect in ("hit", "damage", "replace") else RINGS
        return Card(
            self._id(fields["name"], deck),
            fields["name"],
            deck,
            one_of(fields.get("type", usual_type), _TYPES, f"{place} type"),
            effect,
            _copies(fields, place),
            number(fields.get("amount"), range(1, 6), f"{place} amount") if "amount" in takes else int(effect == "hit"),
            _rings(fields.get("rings", list(usual_rings)), effect, f"{place} rings") if "rings" in takes else [],
            _optional(fields, "colour", COLOURS, place),
            one_of(fields.get("to"), RINGS[:-1], f"{place} to") if "to" in takes else None,
            flag(fields.get("more", False), f"{place} more"),
        )

    def monsters(self, fields: Json, place: str) -> list[Token]:
        printed = (
            number(fields.get("health"), range(1, 6), f"{place} health"),
            number(fields.get("treasures"), range(5), f"{place} treasures"),
            _optional(fields, "ability", ABILITIES, place),
        )
        name = fields["name"]
        return [Token(self._id(name, "monster"), name, *printed) for _ in range(_copies(fields, place))]

    def curses(self, fields: Json, place: str) -> list[Curse]:
        effect, name = one_of(fields.get("effect"), CURSE_EFFECTS, f"{place} effect"), fields["name"]
        if (colour := _optional(fields, "colour", COLOURS, place)) and effect != "advance":
            raise FieldError(f"{place} colour", f"the effect {effect} takes no colour. Remove it.")
        return [Curse(self._id(name, "curse"), name, effect, colour) for _ in range(_copies(fields, place))]

    def character(self, fields: Json, place: str, monsters: list[Token]) -> Character:
        foe = rule = None
        if "foe" in fields or "foe_rule" in fields:
            names, typed = {token.name.lower(): token.name for token in monsters}, str(fields.get("foe", "")).strip()
            if not (foe := names.get(typed.lower())):
                raise FieldError(f"{place} foe", f"no monster is named {quoted(typed)}. {did_you_mean(typed, names)}")
            rule = one_of(fields.get("foe_rule"), FOE_RULES, f"{place} foe_rule")
        gift = one_of(fields.get("gift"), GIFTS, f"{place} gift")
        return Character(self._id(fields["name"], "character"), fields["name"], gift, foe, rule)


def _copies(fields: Json, place: str) -> int:
    return number(fields.get("copies", 1), range(1, 46), f"{place} copies")


def _optional(fields: Json, key: str, words: tuple[str, ...], place: str) -> str | None:
    return one_of(fields[key], words, f"{place} {key}") if key in fields else None


def _rings(typed: object, effect: str, place: str) -> list[str]:
    allowed = FIGHTING_RINGS if effect in ("hit", "replace") else RINGS
    rings = {one_of(ring, allowed, place) for ring in (typed if isinstance(typed, list) and typed else [typed])}
    return [ring for ring in RINGS if ring in rings]
