"""A seat's view as numbers. Trained policies depend on this layout, so it never changes."""

from engine.game import Json
from engine.honey.cards import CARDS_IN_BOX, DECKS, KINDS, card_id
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END
from honey_arena._encoding import Encoding


def _all_card_ids() -> list[str]:
    ids = []
    for kind in KINDS:
        ids += [card_id(kind, number) for number in range(1, CARDS_IN_BOX[kind] + 1)]
    return ids


_CARDS = _all_card_ids()
ACTIONS = (*(f"play:{card}" for card in _CARDS), "draw:honey", "draw:research", "take:honey")
_DECISIONS = ("play", "draw", "consolation")
_MOST_SEATS = 5
_PER_SEAT = 12


class HoneyEncoding(Encoding):
    """Lists the cards, the decision and the decks, and then each seat from the viewer leftward."""

    def __init__(self, rules: Json) -> None:
        super().__init__(ACTIONS)

    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        hand = set(view["hand"])
        played = set(view["played"])
        seats = len(view["players"])
        numbers: list[float] = [
            *(card in hand for card in _CARDS),
            *(card in played for card in _CARDS),
            *(decision == kind for kind in _DECISIONS),
            *(view["decks"][deck] / CARDS_IN_BOX[deck] for deck in DECKS),
            view["draws_left"] / HAND_LIMIT,
        ]
        for step in range(seats):
            numbers += _about_seat(view, (seat + step) % seats)
        empty_seats = _MOST_SEATS - seats
        return numbers + [0] * _PER_SEAT * empty_seats


def _about_seat(view: Json, seat: int) -> list[float]:
    player = view["players"][seat]
    # A card's id starts with the first letter of its kind.
    revealed_letter = view["revealed"][seat][0] if view["revealed"] else None
    return [
        1,  # The seat is filled.
        player["honey"] / (2 * FULL_BELLY),
        player["experience"] / 16,
        player["swarms"] / SWARMS_TO_END,
        *(player["holds"][deck] / HAND_LIMIT for deck in DECKS),
        *(player["previous"] == kind for kind in KINDS),
        *(revealed_letter == letter for letter in "HRS"),
    ]
