"""A game of Proper Honey, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.honey import rounds
from engine.honey.position import SWARMS_TO_END, HoneyPosition
from engine.honey.views import view_of

# Half of all decisions are this one.
_EITHER_DECK = Decision("draw", ["draw:honey", "draw:research"])


class HoneyState(State):
    def __init__(self, position: HoneyPosition) -> None:
        self.position = position
        self._decisions: dict[int, Decision] | None = None

    def decisions(self) -> Mapping[int, Decision]:
        if self._decisions is None:
            self._decisions = _decisions_at(self.position)
        return self._decisions

    def view(self, seat: int | None) -> Json:
        return view_of(self.position, seat)

    def _advance(self, actions: Mapping[int, str]) -> list[Event]:
        position = self.position
        events: list[Event] = []
        if position.phase == "play":
            rounds.reveal(position, [actions[seat].removeprefix("play:") for seat in range(len(actions))], events)
        else:
            verb, _, deck = actions[position.queue[0]].partition(":")
            if position.phase == "draw":
                rounds.draw(position, deck, events)
            else:
                rounds.console(position, deck if verb == "draw" else None, events)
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
        return Result(ranks_by([tuple(score.values()) for score in scores]), scores)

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
        places = [*(player.hand for player in position.players), *position.decks.values(), position.played]
        return [card for place in places for card in place]

    def redealt(self, seat: int | None, dice: Dice) -> HoneyState:
        position = self.position.copy()
        rivals = [player for other, player in enumerate(position.players) if other != seat]
        held = [card for rival in rivals for card in rival.hand]
        for rival in rivals:
            rival.hand = [rival.swarm_card]
        for deck, cards in position.decks.items():
            cards[:] = dice.shuffled(cards + [card for card in held if position.cards[card].kind == deck])
            for rival in rivals:
                rival.hand = sorted(rival.hand + [cards.pop() for _ in range(rival.holds[deck])])
        return HoneyState(position)


def _decisions_at(position: HoneyPosition) -> dict[int, Decision]:
    if position.phase == "play":
        return {
            seat: Decision("play", ["play:" + card for card in player.hand])
            for seat, player in enumerate(position.players)
        }
    if position.phase == "over":
        return {}
    seat = position.queue[0]
    if position.phase == "draw" and position.decks["honey"] and position.decks["research"]:
        return {seat: _EITHER_DECK}
    draws = ["draw:" + deck for deck in position.drawable(seat)]
    return {seat: Decision(position.phase, draws if position.phase == "draw" else ["take:honey", *draws])}
