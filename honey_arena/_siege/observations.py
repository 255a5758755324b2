"""A seat's view as numbers. Trained policies depend on this layout, so for a given box it never changes."""

from collections import Counter
from itertools import product

from engine.game import Json
from engine.siege.box import ARCS, BLOWS, DECKS, RINGS, Box
from honey_arena._encoding import Encoding

_DECISIONS = (
    "discard", "draw", "charity", "play", "target", "hit", "weapon", "offer", "accept", "react", "raid", "rubble",
)  # fmt: skip
_SEATS = range(6)


def _all_actions(box: Box) -> list[str]:
    """Lists every action that this box can ever make legal."""
    treasures = [card.id for card in box.cards.values() if card.deck == "treasure"]
    blows = [card.id for card in box.cards.values() if card.effect in BLOWS]
    combinations = [
        *product(("play", "discard", "add", "salvage"), box.cards),
        *product(("monster", "ask", "boo", "trophy"), box.monsters),
        *product(("seat", "steal", "accept"), _SEATS),
        *product(["wall"], ARCS),
        *product(["space"], RINGS[:-1], ARCS),
        *product(["give"], treasures, _SEATS),
        *product(["offer"], blows, ("none", "trophy"), range(5)),
    ]
    single_words = ["done", "draw", "strike", "decline", "refuse", "pass", "roll"]
    return single_words + [":".join(map(str, parts)) for parts in combinations]


class SiegeEncoding(Encoding):
    """Lists the decision, the cards, the monsters, the castle and the seats. Counts are scaled to about 0 to 1."""

    def __init__(self, rules: Json) -> None:
        self._box = Box.from_wire(rules)
        super().__init__(_all_actions(self._box))

    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        attack = view["attacks"][-1] if view["attacks"] else {}
        numbers: list[float] = [decision == kind for kind in _DECISIONS]
        numbers += self._about_cards(view)
        numbers += self._about_monsters(view, attack)
        numbers += [wall / 2 for wall in view["walls"]]
        numbers += view["towers"]
        numbers += [view["pool"] / 39, attack.get("damage", 0) / 8, view["may_ask"]]
        for number in _SEATS:
            numbers += self._about_seat(view, number, seat)
        return numbers

    def _about_cards(self, view: Json) -> list[float]:
        hand: Counter[str] = Counter(view["hand"])
        spent = Counter([*view["played"], *view["discards"]["castle"], *view["discards"]["treasure"]])
        pending = view["pending"] or {}
        numbers: list[float] = []
        for card in self._box.cards.values():
            numbers += [hand[card.id] / card.copies, spent[card.id] / card.copies, card.id == pending.get("card")]
        return numbers

    def _about_monsters(self, view: Json, attack: Json) -> list[float]:
        on_board = {monster["id"]: monster for monster in view["monsters"]}
        out_of_play = set(view["gone"])
        for player in view["players"]:
            out_of_play.update(trophy["id"] for trophy in player["trophies"])
        pending = view["pending"] or {}
        deal = view["deal"] or {}
        at_issue = {attack.get("monster"), pending.get("monster"), view["help_against"]}
        at_issue.update(offer["monster"] for offer in view["offers"])

        numbers: list[float] = []
        for token in self._box.monsters:
            monster = on_board.get(token, {})
            numbers += [monster.get("ring") == ring for ring in RINGS]
            numbers += [monster.get("arc") == arc for arc in ARCS]
            numbers += [monster.get("health", 0) / 6, monster.get("stopped", 0)]
            numbers += [token in out_of_play, token in at_issue, deal.get("monster") == token]
        return numbers

    def _about_seat(self, view: Json, number: int, viewer: int) -> list[float]:
        if number >= len(view["players"]):
            return [0] * (12 + len(self._box.characters))
        player = view["players"][number]
        offer: Json = next((each for each in [*view["offers"], view["deal"]] if each and each["seat"] == number), {})
        return [
            1,  # The seat is filled.
            number == viewer,
            number == view["active"],
            player["score"] / 80,
            len(player["trophies"]) / 32,
            *(player["holds"][deck] / 10 for deck in DECKS),
            player["due"] / 10,
            player["no_help"],
            offer.get("trophy", 0),
            offer.get("treasures", 0) / 4,
            self._box.cards[offer["card"]].amount / 5 if offer else 0,
            *(player["character"] == name for name in self._box.characters),
        ]
