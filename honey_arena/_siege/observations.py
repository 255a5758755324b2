"""A seat's view as numbers. Trained policies depend on this layout, so for a given box it never changes."""

from collections import Counter

from engine.game import Json
from engine.siege.box import ARCS, BLOWS, DECKS, RINGS, Box
from honey_arena._encoding import Encoding

_DECISIONS = (
    "discard", "draw", "charity", "play", "target", "hit", "weapon", "offer", "accept", "react", "raid", "rubble",
)  # fmt: skip
_SEATS = range(6)


class SiegeEncoding(Encoding):
    def __init__(self, rules: Json) -> None:
        self._box = box = Box.from_wire(rules)
        cards = box.cards.values()
        prices = [f"{trophy}:{count}" for trophy in ("none", "trophy") for count in range(5)]
        super().__init__(
            (
                *("done", "draw", "strike", "decline", "refuse", "pass", "roll"),
                *(f"{verb}:{card.id}" for verb in ("play", "discard", "add", "salvage") for card in cards),
                *(f"{verb}:{token}" for verb in ("monster", "ask", "boo", "trophy") for token in box.monsters),
                *(f"{verb}:{seat}" for verb in ("seat", "steal", "accept") for seat in _SEATS),
                *(f"wall:{arc}" for arc in ARCS),
                *(f"space:{ring}:{arc}" for ring in RINGS[:-1] for arc in ARCS),
                *(f"give:{card.id}:{seat}" for card in cards if card.deck == "treasure" for seat in _SEATS),
                *(f"offer:{card.id}:{price}" for card in cards if card.effect in BLOWS for price in prices),
            )
        )

    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        box, attack, pending = self._box, (view["attacks"] or [{}])[-1], view["pending"] or {}
        hand: Counter[str] = Counter(view["hand"])
        spent = Counter([*view["played"], *view["discards"]["castle"], *view["discards"]["treasure"]])
        numbers: list[float] = [decision == kind for kind in _DECISIONS]
        for card in box.cards.values():
            numbers += [hand[card.id] / card.copies, spent[card.id] / card.copies, card.id == pending.get("card")]
        on_board = {monster["id"]: monster for monster in view["monsters"]}
        out = {*view["gone"], *(won["id"] for player in view["players"] for won in player["trophies"])}
        at_issue = {attack.get("monster"), pending.get("monster"), view["help_against"]}
        at_issue |= {offer["monster"] for offer in view["offers"]}
        for token in box.monsters:
            monster = on_board.get(token, {})
            numbers += [monster.get("ring") == ring for ring in RINGS] + [monster.get("arc") == arc for arc in ARCS]
            numbers += [monster.get("health", 0) / 6, monster.get("stopped", 0), token in out, token in at_issue]
            numbers += [(view["deal"] or {}).get("monster") == token]
        numbers += [wall / 2 for wall in view["walls"]] + view["towers"]
        numbers += [view["pool"] / 39, attack.get("damage", 0) / 8, view["may_ask"]]
        for number in _SEATS:
            numbers += self._about_seat(view, number, seat)
        return numbers

    def _about_seat(self, view: Json, number: int, seat: int) -> list[float]:
        if number >= len(view["players"]):
            return [0] * (12 + len(self._box.characters))
        player = view["players"][number]
        offer: Json = next((each for each in [*view["offers"], view["deal"]] if each and each["seat"] == number), {})
        return [
            *(1, number == seat, number == view["active"], player["score"] / 80, len(player["trophies"]) / 32),
            *(player["holds"][deck] / 10 for deck in DECKS),
            *(player["due"] / 10, player["no_help"], offer.get("trophy", 0), offer.get("treasures", 0) / 4),
            self._box.cards[offer["card"]].amount / 5 if offer else 0,
            *(player["character"] == name for name in self._box.characters),
        ]
