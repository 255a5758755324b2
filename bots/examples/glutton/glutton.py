"""Eats first and swarms later: a swarm takes the winner's honey, but never its experience."""

import json
import sys
from typing import Any

Json = dict[str, Any]

# With this much more experience than any rival, it stops eating and starts swarming.
ENOUGH = 2


def choose(request: Json, cards: dict[str, Json], seat: int) -> tuple[str, str]:
    """An action, and a note for the replay."""
    rivals = list(request["view"]["players"])
    me = rivals.pop(seat)
    if request["decision"] != "play":
        wanted = "draw:honey" if me["holds"]["research"] else "draw:research"
        return wanted if wanted in request["legal"] else request["legal"][0], ""

    hand = [cards[card] for card in request["view"]["hand"]]
    lead = me["honey"] + me["experience"] - max(rival["honey"] + rival["experience"] for rival in rivals)
    well_fed = me["experience"] - max(rival["experience"] for rival in rivals) >= ENOUGH
    if lead > 0 and (well_fed or me["swarms"] == 4):
        return f"play:{me['swarm_card']}", "fed, and ahead"
    for kind, note in (("honey", "still hungry"), ("research", "out of honey")):
        if of_kind := [card for card in hand if card["kind"] == kind]:
            biggest = max(of_kind, key=lambda card: card["base"] + card["previous"].get(me["previous"], 0))
            return f"play:{biggest['id']}", note
    return request["legal"][0], ""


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
