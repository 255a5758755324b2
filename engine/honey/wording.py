"""Proper Honey's choices in words, for a review."""

from engine.honey.cards import Card
from engine.honey.game import Honey
from engine.honey.narration import describe_card
from engine.honey.position import FULL_BELLY
from engine.wording import Question, Wording

_CARD_OF_KIND = {"honey": "a honey card", "research": "a research card", "swarm": "the swarm card"}


class HoneyWording(Wording):
    """Tells mistakes apart by the kinds of the two cards, since that is what a bot's rules are mostly about."""

    game: Honey

    def moment(self, question: Question) -> str:
        number = question.view["round"]
        return f"round {number}" if number else "set-up"

    def situation(self, question: Question) -> str:
        players = question.view["players"]
        rivals = [player for seat, player in enumerate(players) if seat != question.seat]
        counts = []
        for field in ("swarms", "honey", "experience"):
            of_rivals = "/".join(str(rival[field]) for rival in rivals)
            counts.append(f"{field} {players[question.seat][field]} to {of_rivals}")
        return f"{', '.join(counts)}; hand {' '.join(question.view['hand'])}"

    def action(self, question: Question, action: str) -> str:
        verb, _, thing = action.partition(":")
        if verb == "play":
            return f"play {thing} ({describe_card(self.game.cards[thing])})"
        return f"draw a {thing} card" if verb == "draw" else "take 1 honey"

    def kind_of_mistake(self, question: Question, chosen: str, better: str) -> str:
        if question.decision == "play":
            return _wrong_card(question, self._card_in(chosen), self._card_in(better))
        if chosen == "take:honey":
            return "took honey as its consolation where a card was better"
        if better == "take:honey":
            return "took a card as its consolation where honey was better"
        return f"drew a {chosen.removeprefix('draw:')} card where a {better.removeprefix('draw:')} card was better"

    def _card_in(self, action: str) -> Card:
        return self.game.cards[action.removeprefix("play:")]


def _wrong_card(question: Question, chosen: Card, better: Card) -> str:
    own_honey = question.view["players"][question.seat]["honey"]
    if _is_sure_to_eat(own_honey, chosen) and not _is_sure_to_eat(own_honey, better):
        return "played a honey card that made it eat its honey"
    if chosen.kind == better.kind:
        return f"played the wrong {chosen.kind} card"
    return f"played {_CARD_OF_KIND[chosen.kind]} where {_CARD_OF_KIND[better.kind]} was better"


def _is_sure_to_eat(own_honey: int, card: Card) -> bool:
    return card.kind == "honey" and own_honey + card.base >= FULL_BELLY
