"""Learns each rival's habits during the match, guesses its next card, and plays the bonus that fits."""

import json
import sys
from collections import Counter, defaultdict
from typing import Any

Json = dict[str, Any]


class Reader:
    def __init__(self, start: Json) -> None:
        self.seat: int = start["seat"]
        self.cards = {card["id"]: card for card in start["rules"]["cards"]}
        # For a seat in a situation: how often it played each kind.
        self.habits: defaultdict[tuple[int, bool, bool], Counter[str]] = defaultdict(Counter)
        self.situations: list[tuple[int, bool, bool]] = []

    def observe(self, events: list[Json]) -> None:
        for event in events:
            if event["type"] == "reveal":
                for situation, card in zip(self.situations, event["cards"], strict=False):
                    self.habits[situation][self.cards[card]["kind"]] += 1
                self.situations = []

    def guess(self, seat: int, player: Json) -> str:
        _, ahead, _ = situation = self.situations[seat]
        hunches = ["swarm", "honey", "research"] if ahead else ["honey", "research", "swarm"]
        possible = [kind for kind in hunches if kind == "swarm" or player["holds"][kind]]
        return max(possible, key=self.habits[situation].__getitem__)

    def play(self, view: Json) -> tuple[str, str]:
        players = view["players"]
        me = players[self.seat]
        totals = [player["honey"] + player["experience"] for player in players]
        self.situations = [
            (seat, totals[seat] > sorted(totals)[-2] + 1, player["holds"]["honey"] > 1)
            for seat, player in enumerate(players)
        ]
        guesses = [self.guess(seat, player) for seat, player in enumerate(players)]
        left, right = guesses[(self.seat + 1) % len(players)], guesses[self.seat - 1]
        note = f"expects {left} on the left, {right} on the right"

        rivals = [totals[seat] + 3 * (guesses[seat] == "honey") for seat in range(len(players)) if seat != self.seat]
        if totals[self.seat] >= max(*rivals, 1):
            return me["swarm_card"], note

        def worth(card: Json) -> float:
            if card["kind"] == "swarm":
                return 0
            bonus = card["left"].get(left, 0) + card["right"].get(right, 0) + card["previous"].get(me["previous"], 0)
            wanted = "honey" if me["holds"]["honey"] > 1 else "research"
            return float(card["base"] + bonus - card["gift"] / 2) * (2 if card["kind"] == wanted else 1)

        return max(view["hand"], key=lambda card: worth(self.cards[card])), note

    def answer(self, request: Json) -> Json:
        self.observe(request["events"])
        if request["decision"] == "play":
            card, note = self.play(request["view"])
            return {"action": f"play:{card}", "note": note}
        wanted = "draw:honey" if request["view"]["players"][self.seat]["holds"]["research"] else "draw:research"
        return {"action": wanted if wanted in request["legal"] else request["legal"][0]}


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            reader = Reader(message)
            print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
        elif message["type"] == "act":
            print(json.dumps({"id": message["id"], **reader.answer(message)}), flush=True)


if __name__ == "__main__":
    main()
