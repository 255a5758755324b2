"""Checks a set of cards, naming the card and the field of any mistake."""

from engine.fields import FieldError, check_version, known_keys, true_or_false, value_under, whole_number
from engine.game import Json
from engine.honey.cards import BONUSES, CARDS_IN_BOX, KINDS, Card, Kind, card_id
from engine.honey.position import FULL_BELLY, HAND_LIMIT

FORMAT_VERSION = 1
_AMOUNTS = range(10)
_SWARM_KEYS = ("number", "start_honey", "start_cards", "rulebook")
_DECK_KEYS = ("number", "base", *BONUSES, "gift", "rulebook")


def cards_from_file(document: Json) -> list[Card]:
    check_version(document, FORMAT_VERSION)
    sections = known_keys(document, ("version", "edition", *KINDS))
    cards = []
    for kind in KINDS:
        cards += _read_kind(kind, sections.get(kind, []))
    return cards


def cards_from_rules(rules: Json) -> list[Card]:
    """Checks the cards of a replay or a ladder, by putting them back into the shape of a card file."""
    cards = rules.get("cards")
    if not isinstance(cards, list) or not all(isinstance(card, dict) for card in cards):
        raise FieldError("cards", "expected a list of cards.")
    document: Json = {kind: [] for kind in KINDS}
    for card in cards:
        if card.get("kind") not in KINDS:
            raise FieldError("cards", f"each card needs a kind: {', '.join(KINDS)}.")
        document[card["kind"]].append({key: card[key] for key in card.keys() - {"id", "kind"}})
    return cards_from_file(document)


def _read_kind(kind: Kind, entries: object) -> list[Card]:
    """Reads all the cards of one kind, and returns them in the order of their numbers."""
    if not isinstance(entries, list):
        raise FieldError(kind, f"expected a list of cards: write {kind} = [ ... ], or [[{kind}]] above each.")
    numbers = range(1, CARDS_IN_BOX[kind] + 1)
    cards: dict[int, Card] = {}
    for position, entry in enumerate(entries, 1):
        place = f"{kind} card in position {position}"
        if not isinstance(entry, dict):
            raise FieldError(place, "expected a table, like { number = 1, ... }.")
        typed = value_under(entry, "number")
        if type(typed) is int and typed in numbers:
            place = f"{kind} card {typed} ({card_id(kind, typed)})"
        fields = known_keys(entry, _SWARM_KEYS if kind == "swarm" else _DECK_KEYS, place)
        number = whole_number(typed, numbers, f"{place}, field number")
        if number in cards:
            raise FieldError(f"{place}, field number", "two cards have this number. Renumber one.")
        cards[number] = _read_card(kind, number, fields, f"{place}, field")
    missing = [card_id(kind, number) for number in numbers if number not in cards]
    if missing:
        listed = ", ".join(missing[:5]) + (" and more" if len(missing) > 5 else "")
        raise FieldError(kind, f"the game needs {len(numbers)} {kind} cards, not {len(cards)}. Add {listed}.")
    return [cards[number] for number in numbers]


def _read_card(kind: Kind, number: int, fields: Json, place: str) -> Card:
    """Reads one card. `place` ends in "field", so that a field's name can follow it."""
    true_or_false(fields.get("rulebook", False), f"{place} rulebook")
    card = Card(card_id(kind, number), kind, number)
    if kind == "swarm":
        return card._replace(
            start_honey=whole_number(fields.get("start_honey"), range(FULL_BELLY), f"{place} start_honey"),
            start_cards=whole_number(fields.get("start_cards"), range(HAND_LIMIT), f"{place} start_cards"),
        )
    bonuses = {side: _read_bonus(fields.get(side, {}), f"{place} {side}") for side in BONUSES}
    return card._replace(
        base=whole_number(fields.get("base"), _AMOUNTS, f"{place} base"),
        left=bonuses["left"],
        right=bonuses["right"],
        previous=bonuses["previous"],
        gift=true_or_false(fields.get("gift", False), f"{place} gift"),
    )


def _read_bonus(table: object, place: str) -> dict[str, int]:
    bonus = known_keys(table, KINDS, place)
    return {kind: whole_number(bonus[kind], _AMOUNTS, f"{place}.{kind}") for kind in KINDS if kind in bonus}
