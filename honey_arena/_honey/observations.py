"""A seat's view as numbers. Trained policies depend on this layout, so it never changes."""

from engine.game import Json
from engine.honey.batch.card_table import CARD_IDS
from engine.honey.batch.options import ACTIONS
from engine.honey.cards import CARDS_IN_BOX, DECKS, KINDS
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END
from honey_arena._encoding import Encoding

MOST_SEATS = 5
MOST_EXPERIENCE = 16
_DECISIONS = ("play", "draw", "consolation")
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
            *(card in hand for card in CARD_IDS),
            *(card in played for card in CARD_IDS),
            *(decision == kind for kind in _DECISIONS),
            *(view["decks"][deck] / CARDS_IN_BOX[deck] for deck in DECKS),
            view["draws_left"] / HAND_LIMIT,
        ]
        for step in range(seats):
            numbers += _about_seat(view, (seat + step) % seats)
        empty_seats = MOST_SEATS - seats
        return numbers + [0] * _PER_SEAT * empty_seats


def _about_seat(view: Json, seat: int) -> list[float]:
    player = view["players"][seat]
    # A card's id starts with the first letter of its kind.
    revealed_letter = view["revealed"][seat][0] if view["revealed"] else None
    return [
        1,  # The seat is filled.
        player["honey"] / (2 * FULL_BELLY),
        player["experience"] / MOST_EXPERIENCE,
        player["swarms"] / SWARMS_TO_END,
        *(player["holds"][deck] / HAND_LIMIT for deck in DECKS),
        *(player["previous"] == kind for kind in KINDS),
        *(revealed_letter == letter for letter in "HRS"),
    ]
