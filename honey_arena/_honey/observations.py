"""A seat's view as numbers. Trained policies depend on this layout, so it never changes."""

from engine.game import Json
from engine.honey.cards import CARDS_IN_BOX, DECKS, KINDS, card_id
from engine.honey.position import FULL_BELLY, HAND_LIMIT, SWARMS_TO_END
from honey_arena._encoding import Encoding

_CARDS = [card_id(kind, number) for kind in KINDS for number in range(1, CARDS_IN_BOX[kind] + 1)]
ACTIONS = (*(f"play:{card}" for card in _CARDS), "draw:honey", "draw:research", "take:honey")
_DECISIONS = ("play", "draw", "consolation")
_MOST_SEATS = 5
_PER_SEAT = 12


class HoneyEncoding(Encoding):
    def __init__(self, rules: Json) -> None:
        super().__init__(ACTIONS)

    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        hand, played, players = set(view["hand"]), set(view["played"]), view["players"]
        numbers: list[float] = [
            *(card in hand for card in _CARDS),
            *(card in played for card in _CARDS),
            *(decision == kind for kind in _DECISIONS),
            *(view["decks"][deck] / CARDS_IN_BOX[deck] for deck in DECKS),
            view["draws_left"] / HAND_LIMIT,
        ]
        for step in range(len(players)):
            other = (seat + step) % len(players)
            player = players[other]
            on_table = view["revealed"][other][0] if view["revealed"] else None
            numbers += [1, player["honey"] / (2 * FULL_BELLY), player["experience"] / 16]
            numbers += [player["swarms"] / SWARMS_TO_END, *(player["holds"][deck] / HAND_LIMIT for deck in DECKS)]
            numbers += [player["previous"] == kind for kind in KINDS] + [on_table == letter for letter in "HRS"]
        return numbers + [0] * _PER_SEAT * (_MOST_SEATS - len(players))
