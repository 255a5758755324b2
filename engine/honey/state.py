"""A game of Proper Honey, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.honey import rounds
from engine.honey.table import SWARMS_TO_END, Table
from engine.honey.views import view_of

# Half of all decisions are this one.
_EITHER_DECK = Decision("draw", ["draw:honey", "draw:research"])


class HoneyState(State):
    def __init__(self, table: Table) -> None:
        self.table = table
        self._decisions: dict[int, Decision] | None = None

    def decisions(self) -> Mapping[int, Decision]:
        if self._decisions is None:
            self._decisions = _decisions_at(self.table)
        return self._decisions

    def view(self, seat: int | None) -> Json:
        return view_of(self.table, seat)

    def _advance(self, actions: Mapping[int, str]) -> list[Event]:
        table = self.table
        events: list[Event] = []
        if table.phase == "play":
            rounds.reveal(table, [actions[seat].removeprefix("play:") for seat in range(len(actions))], events)
        else:
            verb, _, deck = actions[table.queue[0]].partition(":")
            if table.phase == "draw":
                rounds.draw(table, deck, events)
            else:
                rounds.console(table, deck if verb == "draw" else None, events)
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
            for each in self.table.players
        ]
        return Result(ranks_by([tuple(score.values()) for score in scores]), scores)

    def survey(self) -> Survey:
        players = self.table.players
        by_swarms = any(player.swarms >= SWARMS_TO_END for player in players)
        ending = "five swarms" if by_swarms else "an empty deck"
        return Survey(self.table.round, ending, [player.swarm_card for player in players])

    def copy(self) -> HoneyState:
        twin = HoneyState(self.table.copy())
        twin._decisions = self._decisions
        return twin

    def pieces(self) -> list[str]:
        table = self.table
        places = [*(player.hand for player in table.players), *table.decks.values(), table.played]
        return [card for place in places for card in place]

    def redealt(self, seat: int | None, dice: Dice) -> HoneyState:
        table = self.table.copy()
        rivals = [player for other, player in enumerate(table.players) if other != seat]
        held = [card for rival in rivals for card in rival.hand]
        for rival in rivals:
            rival.hand = [rival.swarm_card]
        for deck, cards in table.decks.items():
            cards[:] = dice.shuffled(cards + [card for card in held if table.cards[card].kind == deck])
            for rival in rivals:
                rival.hand = sorted(rival.hand + [cards.pop() for _ in range(rival.holds[deck])])
        return HoneyState(table)


def _decisions_at(table: Table) -> dict[int, Decision]:
    if table.phase == "play":
        return {
            seat: Decision("play", ["play:" + card for card in player.hand])
            for seat, player in enumerate(table.players)
        }
    if table.phase == "over":
        return {}
    seat = table.queue[0]
    if table.phase == "draw" and table.decks["honey"] and table.decks["research"]:
        return {seat: _EITHER_DECK}
    draws = ["draw:" + deck for deck in table.drawable(seat)]
    return {seat: Decision(table.phase, draws if table.phase == "draw" else ["take:honey", *draws])}
