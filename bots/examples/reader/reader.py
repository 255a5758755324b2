"""Learns each rival's habits during the match, guesses its next card, and plays the bonus that fits."""

import json
import sys
from collections import Counter, defaultdict
from typing import Any, NamedTuple

Json = dict[str, Any]


class Situation(NamedTuple):
    """What a seat's choice of card is supposed to depend on."""

    seat: int
    well_ahead: bool
    has_honey_to_spare: bool


class Play(NamedTuple):
    """A card's id, and a note for the replay."""

    card: str
    note: str


class Reader:
    """Plays one match of Proper Honey."""

    def __init__(self, start: Json) -> None:
        self.seat: int = start["seat"]
        self.cards = {card["id"]: card for card in start["rules"]["cards"]}
        # For a seat in a situation: how often it played each kind.
        self.habits: defaultdict[Situation, Counter[str]] = defaultdict(Counter)
        # Each seat's situation in the round whose cards are not revealed yet.
        self.situations: list[Situation] = []

    def observe(self, events: list[Json]) -> None:
        """Counts each revealed card towards its seat's habit in that situation."""
        for event in events:
            if event["type"] == "reveal":
                for situation, card in zip(self.situations, event["cards"], strict=False):
                    self.habits[situation][self.cards[card]["kind"]] += 1
                self.situations = []

    def guess(self, seat: int, player: Json) -> str:
        """Returns the kind of card that this seat has played most often in its present situation."""
        situation = self.situations[seat]
        # The order of the hunches settles a tie between habits.
        hunches = ["swarm", "honey", "research"] if situation.well_ahead else ["honey", "research", "swarm"]
        possible = [kind for kind in hunches if kind == "swarm" or player["holds"][kind]]
        return max(possible, key=self.habits[situation].__getitem__)

    def play(self, view: Json) -> Play:
        """Swarms if it expects to win the swarm, and otherwise plays the card that suits its guesses best."""
        players = view["players"]
        me = players[self.seat]
        totals = [player["honey"] + player["experience"] for player in players]
        second_best = sorted(totals)[-2]
        self.situations = [
            Situation(seat, well_ahead=totals[seat] > second_best + 1, has_honey_to_spare=player["holds"]["honey"] > 1)
            for seat, player in enumerate(players)
        ]
        guesses = [self.guess(seat, player) for seat, player in enumerate(players)]
        left = guesses[(self.seat + 1) % len(players)]
        right = guesses[self.seat - 1]
        note = f"expects {left} on the left, {right} on the right"

        # A rival that plays honey gains about 3 before a swarm is settled.
        expected = [total + 3 if guess == "honey" else total for total, guess in zip(totals, guesses, strict=True)]
        del expected[self.seat]
        if totals[self.seat] >= max(*expected, 1):
            return Play(me["swarm_card"], note)

        def worth(card: Json) -> float:
            if card["kind"] == "swarm":
                return 0
            bonus = card["left"].get(left, 0) + card["right"].get(right, 0) + card["previous"].get(me["previous"], 0)
            wanted = "honey" if me["holds"]["honey"] > 1 else "research"
            amount: float = card["base"] + bonus - (0.5 if card["gift"] else 0)
            return 2 * amount if card["kind"] == wanted else amount

        return Play(max(view["hand"], key=lambda card: worth(self.cards[card])), note)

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
