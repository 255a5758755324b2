"""Proper Honey: takes the most that this round offers, sits on its honey, and swarms when it is well ahead."""

from typing import Any

Json = dict[str, Any]

FULL_BELLY = 8
HAND_LIMIT = 9


def likely_kinds(player: Json) -> dict[str, float]:
    """Supposes that a rival plays any of its cards with equal chance."""
    counts = {**player["holds"], "swarm": 1}
    return {kind: count / sum(counts.values()) for kind, count in counts.items()}


def expected_amount(card: Json, players: list[Json], seat: int) -> float:
    """Returns what the card gives on average, over what the neighbours are likely to play."""
    amount: float = card["base"] + card["previous"].get(players[seat]["previous"], 0)
    for side, neighbour in (("left", seat + 1), ("right", seat - 1)):
        chances = likely_kinds(players[neighbour % len(players)])
        amount += sum(bonus * chances[kind] for kind, bonus in card[side].items())
    return amount


def worth(card: Json, view: Json, seat: int) -> float:
    """Says roughly how much honey it is worth to play this card now."""
    players = view["players"]
    me = players[seat]
    totals = [player["honey"] + player["experience"] for player in players]
    own_total = totals.pop(seat)
    lead = own_total - max(totals)
    if card["kind"] == "swarm":
        # Rivals may add honey before the swarm comes, so a narrow lead is worth little.
        return float(lead + 1) if lead > 0 else 0
    amount = expected_amount(card, players, seat)
    gift = 1 if card["gift"] else 0
    if card["kind"] == "research":
        room = HAND_LIMIT + 1 - len(view["hand"])
        need = 4 - me["holds"]["honey"]
        return float(min(amount, room) * need - gift)
    # Eating turns a big pile into a single point, and hands the next swarm to a rival.
    return amount - gift - (4 if me["honey"] + amount >= FULL_BELLY else 0)


class Beekeeper:
    """Plays one match of Proper Honey."""

    def __init__(self, start: Json) -> None:
        self.seat = start["seat"]
        self.cards = {card["id"]: card for card in start["rules"]["cards"]}

    def choose(self, request: Json) -> str:
        view = request["view"]
        legal: list[str] = request["legal"]
        if request["decision"] == "play":
            return max(legal, key=lambda action: worth(self.cards[action.removeprefix("play:")], view, self.seat))
        # Without a research card, the hand runs dry.
        wanted = "draw:honey" if view["players"][self.seat]["holds"]["research"] else "draw:research"
        return wanted if wanted in legal else legal[0]
