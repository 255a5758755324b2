"""A game of Proper Honey, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.honey import rounds
from engine.honey.position import SWARMS_TO_END, HoneyPosition
from engine.honey.views import full_view_of, view_of
from engine.tuples import quick_maker

# Half of all decisions are this one, so it is built only once.
_EITHER_DECK = Decision("draw", ["draw:honey", "draw:research"])
_new_decision = quick_maker(Decision)


class HoneyState(State):
    """A position, with its decisions kept until the next step since they are asked for several times."""

    def __init__(self, position: HoneyPosition) -> None:
        self.position = position
        self._decisions: dict[int, Decision] | None = None

    def decisions(self) -> Mapping[int, Decision]:
        if self._decisions is None:
            self._decisions = _decisions_at(self.position)
        return self._decisions

    def view(self, seat: int | None) -> Json:
        return view_of(self.position, seat)

    def view_from_public(self, public: Json, seat: int) -> Json:
        return {**public, "hand": self.position.players[seat].hand[:]}

    def full_view(self) -> Json:
        return full_view_of(self.position)

    def _advance(self, actions: Mapping[int, str]) -> list[Event]:
        position = self.position
        events: list[Event] = []
        if position.phase == "play":
            chosen = [actions[seat].removeprefix("play:") for seat in range(len(actions))]
            rounds.reveal(position, chosen, events)
        else:
            verb, _, deck = actions[position.queue[0]].partition(":")
            if position.phase == "draw":
                rounds.draw(position, deck, events)
            else:
                rounds.take_consolation(position, deck if verb == "draw" else None, events)
        self._decisions = None
        return events

    def result(self) -> Result:
        # The order of the keys is the order of the tie-breaks.
        scores = [
            {
                "swarms": each.swarms,
                "experience": each.experience,
                "honey": each.honey,
                "cards": len(each.hand),
            }
            for each in self.position.players
        ]
        merits = [tuple(score.values()) for score in scores]
        return Result(ranks_by(merits), scores)

    def survey(self) -> Survey:
        players = self.position.players
        by_swarms = any(player.swarms >= SWARMS_TO_END for player in players)
        ending = "five swarms" if by_swarms else "an empty deck"
        return Survey(self.position.round, ending, [player.swarm_card for player in players])

    def copy(self) -> HoneyState:
        twin = HoneyState(self.position.copy())
        twin._decisions = self._decisions
        return twin

    def pieces(self) -> list[str]:
        position = self.position
        pieces = []
        for player in position.players:
            pieces += player.hand
        for cards in position.decks.values():
            pieces += cards
        return pieces + position.played

    def redealt(self, seat: int | None, dice: Dice) -> HoneyState:
        position = self.position.copy()
        rivals = [player for other, player in enumerate(position.players) if other != seat]
        hidden = []
        for rival in rivals:
            hidden += rival.hand
            rival.hand = [rival.swarm_card]
        for deck, cards in position.decks.items():
            from_hands = [card for card in hidden if position.cards[card].kind == deck]
            # Sorted first, so that the outcome does not depend on where the cards really were.
            cards[:] = dice.shuffled(sorted(cards + from_hands))
            for rival in rivals:
                dealt = [cards.pop() for _ in range(rival.holds[deck])]
                rival.hand = sorted(rival.hand + dealt)
        return HoneyState(position)


def _decisions_at(position: HoneyPosition) -> dict[int, Decision]:
    """Works out who must decide in this position, and what each may do."""
    if position.phase == "play":
        decisions = {}
        for seat, player in enumerate(position.players):
            decisions[seat] = _new_decision(("play", ["play:" + card for card in player.hand], False))
        return decisions
    if position.phase == "over":
        return {}
    seat = position.queue[0]
    if position.phase == "draw" and position.decks["honey"] and position.decks["research"]:
        return {seat: _EITHER_DECK}
    draws = ["draw:" + deck for deck in position.drawable(seat)]
    if position.phase == "draw":
        return {seat: Decision("draw", draws)}
    return {seat: Decision("consolation", ["take:honey", *draws])}
