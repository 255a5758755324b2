"""A game of Munchkin Panic, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.siege import combat, turn
from engine.siege.options import LEGAL
from engine.siege.position import SiegePosition
from engine.siege.views import deal_secrets, holds, view_of

# Whether there is a choice in these depends on a hand.
_COVERT = ("offer", "react", "weapon", "accept", "raid")


class SiegeState(State):
    def __init__(self, position: SiegePosition) -> None:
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
        position.events, self._decisions = [], None
        if position.decision == "offer":
            combat.hear_offers(position, actions)
        else:
            turn.take(position, actions[position.decider])
        turn.carry_on(position)
        return position.events

    def result(self) -> Result:
        position = self.position
        scores = []
        for seat, player in enumerate(position.players):
            # Counted only at the end, so it never bears on charity.
            hoard = holds(position, seat)["treasure"] if position.has_gift(seat, "treasure_points") else 0
            scores.append({"points": player.score + hoard, "trophies": len(player.trophies)})
        all_lose = position.mode == "standard" and position.outcome == "fallen"
        return Result(
            ranks_by([() if all_lose else tuple(score.values()) for score in scores]), scores, position.outcome
        )

    def survey(self) -> Survey:
        position = self.position
        dealt = [position.box.characters[each.character].name if each.character else "" for each in position.players]
        return Survey(position.turn, f"a {position.outcome} castle", dealt)

    def copy(self) -> SiegeState:
        twin = SiegeState(self.position.copy())
        twin._decisions = self._decisions
        return twin

    def pieces(self) -> list[str]:
        position = self.position
        cards = [*(each.hand for each in position.players), *position.decks.values(), *position.discards.values()]
        trophies = [trophy.id for player in position.players for trophy in player.trophies]
        tokens = [*position.pool, *position.monsters, *position.gone, *trophies]
        return [*(card for place in cards for card in place), *position.now.played, *tokens]

    def redealt(self, seat: int | None, dice: Dice) -> SiegeState:
        position = self.position.copy()
        deal_secrets(position, seat, [holds(position, each) for each in range(len(position.players))], dice.shuffled)
        return SiegeState(position)


def _decisions_at(position: SiegePosition) -> dict[int, Decision]:
    if (kind := position.decision) is None:
        return {}
    seats = position.rivals(position.active) if kind == "offer" else [position.decider]
    return {seat: Decision(kind, LEGAL[kind](position, seat), covert=kind in _COVERT) for seat in seats}
