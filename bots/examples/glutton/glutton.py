"""Eats first and swarms later: a swarm takes the winner's honey, but never its experience."""

import json
import sys
from typing import Any, NamedTuple

Json = dict[str, Any]

# With this much more experience than any rival, it stops eating and starts swarming.
ENOUGH = 2


class Move(NamedTuple):
    """An action, and a note for the replay."""

    action: str
    note: str = ""


def choose(request: Json, cards: dict[str, Json], seat: int) -> Move:
    """Swarms when it is fed and ahead. Otherwise it plays its biggest honey card, or else its biggest research card."""
    legal = request["legal"]
    rivals = list(request["view"]["players"])
    me = rivals.pop(seat)
    if request["decision"] != "play":
        # Without a research card, the hand runs dry.
        wanted = "draw:honey" if me["holds"]["research"] else "draw:research"
        return Move(wanted if wanted in legal else legal[0])

    best_rival = max(rival["honey"] + rival["experience"] for rival in rivals)
    ahead = me["honey"] + me["experience"] > best_rival
    well_fed = me["experience"] - max(rival["experience"] for rival in rivals) >= ENOUGH
    one_swarm_from_winning = me["swarms"] == 4
    if ahead and (well_fed or one_swarm_from_winning):
        return Move(f"play:{me['swarm_card']}", "fed, and ahead")

    hand = [cards[card] for card in request["view"]["hand"]]
    for kind, note in (("honey", "still hungry"), ("research", "out of honey")):
        of_kind = [card for card in hand if card["kind"] == kind]
        if of_kind:
            biggest = max(of_kind, key=lambda card: card["base"] + card["previous"].get(me["previous"], 0))
            return Move(f"play:{biggest['id']}", note)
    return Move(legal[0])


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            seat = message["seat"]
            cards = {card["id"]: card for card in message["rules"]["cards"]}
            print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
        elif message["type"] == "act":
            action, note = choose(message, cards, seat)
            print(json.dumps({"id": message["id"], "action": action, "note": note}), flush=True)


if __name__ == "__main__":
    main()
