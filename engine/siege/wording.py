"""Munchkin Panic's choices in words, for a review."""

from typing import NamedTuple

from engine.siege.game import Siege
from engine.siege.narration import describe_card, describe_price
from engine.wording import Question, Wording


class _Deed(NamedTuple):
    """A kind of action, in the forms that the sentences about a mistake need."""

    # As in "it played a card", and "playing a card was better".
    past: str
    doing: str
    # For a seat that did this kind of thing, but the wrong one.
    wrong_one: str = ""


# By the decision and the action's verb.
_DEEDS = {
    ("discard", "done"): _Deed("kept its hand", "keeping its hand"),
    ("discard", "discard"): _Deed("discarded a card", "discarding a card", "discarded the wrong card"),
    ("discard", "play"): _Deed("played a card to redraw", "playing a card to redraw"),
    ("draw", "draw"): _Deed("drew from the deck", "drawing from the deck"),
    ("draw", "steal"): _Deed("stole a card", "stealing a card", "stole from the wrong rival"),
    ("draw", "salvage"): _Deed("salvaged a card", "salvaging a card", "salvaged the wrong card"),
    ("draw", "discard"): _Deed("salvaged nothing", "salvaging nothing"),
    ("charity", "give"): _Deed("gave charity", "giving charity", "gave the wrong charity"),
    ("charity", "discard"): _Deed("discarded a treasure", "discarding a treasure", "discarded the wrong treasure"),
    ("play", "done"): _Deed("ended its turn", "ending its turn"),
    ("play", "play"): _Deed("played a card", "playing a card", "played the wrong card"),
    ("play", "ask"): _Deed("asked for help", "asking for help", "asked for help against the wrong monster"),
    ("play", "roll"): _Deed("rolled to move a monster", "rolling to move a monster"),
    ("play", "boo"): _Deed("scared a monster away", "scaring a monster away"),
    ("target", "monster"): _Deed("aimed at a monster", "aiming at a monster", "aimed at the wrong monster"),
    ("target", "wall"): _Deed("chose a wall", "choosing a wall", "chose the wrong wall"),
    ("target", "seat"): _Deed("aimed at a rival", "aiming at a rival", "aimed at the wrong rival"),
    ("target", "trophy"): _Deed("added to a trophy", "adding to a trophy", "added to the wrong trophy"),
    ("target", "space"): _Deed("moved a monster", "moving a monster", "moved a monster to the wrong space"),
    ("weapon", "strike"): _Deed("struck", "striking at once"),
    ("weapon", "add"): _Deed("added a card to an attack", "adding a card", "added the wrong card to an attack"),
    ("hit", "add"): _Deed("added a hit card", "adding a hit card", "put a helper's weapon on the wrong hit card"),
    ("offer", "decline"): _Deed("declined to help", "declining"),
    ("offer", "offer"): _Deed("offered help", "offering help", "offered the wrong card as help"),
    ("accept", "refuse"): _Deed("refused help", "refusing"),
    ("accept", "accept"): _Deed("accepted help", "accepting help", "accepted the wrong offer of help"),
    ("react", "pass"): _Deed("passed", "passing"),
    ("react", "play"): _Deed("played a card out of turn", "playing a card out of turn"),
    ("raid", "done"): _Deed("ended its raid", "ending its raid"),
    ("raid", "play"): _Deed("played a card in its raid", "playing a card"),
    ("rubble", "monster"): _Deed("placed rubble", "placing rubble", "dropped rubble on the wrong monster"),
}
_BARE_ACTIONS = {
    "draw": "draw from the deck",
    "roll": "roll to move a monster",
    "strike": "strike with the cards so far",
    "decline": "decline to help",
    "refuse": "refuse every offer",
    "pass": "pass",
}
_DONE = {"discard": "discard no more", "play": "end the turn", "raid": "end the raid"}


class SiegeWording(Wording):
    """Tells mistakes apart by the decision and by the two actions' verbs."""

    game: Siege

    def moment(self, question: Question) -> str:
        return f"turn {question.view['turn']}"

    def situation(self, question: Question) -> str:
        view = question.view
        scores = [str(player["score"]) for player in view["players"]]
        own_score = scores.pop(question.seat)
        points = f"{own_score} to {'/'.join(scores)}" if scores else own_score
        words = f"points {points}, towers {sum(view['towers'])}, monsters {len(view['monsters'])}"
        if view["pending"] and view["pending"]["card"]:
            return f"{words}; aiming {self._card(view['pending']['card'])}"
        if question.decision == "offer":
            return f"{words}; asked for help against {self._monster(question, view['help_against'])}"
        if view["attacks"]:
            return f"{words}; in an attack on {self._monster(question, view['attacks'][-1]['monster'])}"
        return words

    def action(self, question: Question, action: str) -> str:
        names = question.names
        match action.split(":"):
            case ["done"]:
                return _DONE[question.decision]
            case ["discard", _] if question.decision == "draw":
                return "look at the oldest discards, and keep none"
            case ["discard" | "play" | "salvage" | "add" as verb, card]:
                return f"{verb} {self._card(card)}"
            case ["give", card, seat]:
                return f"give {self._card(card)} to {names[int(seat)]}"
            case ["steal", seat]:
                return f"steal a castle card from {names[int(seat)]}"
            case ["ask", monster]:
                return f"ask for help against {self._monster(question, monster)}"
            case ["boo", monster]:
                return f"scare away {self._monster(question, monster)}"
            case ["offer", card, trophy, treasures]:
                return f"offer {self._card(card)} for {describe_price(trophy == 'trophy', int(treasures))}"
            case ["accept", seat]:
                return self._accepting(question, int(seat))
            case [verb, *target] if target:
                return f"choose {self._target(question, verb, target)}"
        return _BARE_ACTIONS.get(action, action)

    def kind_of_mistake(self, question: Question, chosen: str, better: str) -> str:
        chosen_parts = chosen.split(":")
        better_parts = better.split(":")
        did = _DEEDS[question.decision, chosen_parts[0]]
        should = _DEEDS[question.decision, better_parts[0]]
        if did != should:
            return f"{did.past} where {should.doing} was better"
        if question.decision == "offer" and chosen_parts[2:] != better_parts[2:]:
            return "asked the wrong price for its help"
        return did.wrong_one or f"{did.past}, but the wrong one"

    def _card(self, card_id: str) -> str:
        card = self.game.box.cards[card_id]
        return f"{card.name} ({describe_card(card)})"

    def _monster(self, question: Question, monster_id: str) -> str:
        name = self.game.box.monsters[monster_id].name
        for monster in question.view["monsters"]:
            if monster["id"] == monster_id:
                return f"{name} (health {monster['health']}, at {monster['ring']} {monster['arc']})"
        return name

    def _target(self, question: Question, verb: str, target: list[str]) -> str:
        if verb == "monster":
            return self._monster(question, target[0])
        if verb == "trophy":
            return f"the trophy {self.game.box.monsters[target[0]].name}"
        if verb == "seat":
            return question.names[int(target[0])]
        return " ".join([verb, *target])

    def _accepting(self, question: Question, helper: int) -> str:
        offer = next(offer for offer in question.view["offers"] if offer["seat"] == helper)
        price = describe_price(offer["trophy"], offer["treasures"])
        return f"accept {self._card(offer['card'])} from {question.names[helper]} for {price}"
