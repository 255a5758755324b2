"""A game of Munchkin Panic, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.siege import combat, turn
from engine.siege.options import LEGAL
from engine.siege.table import Table
from engine.siege.views import deal_secrets, holds, view_of

# Whether there is a choice in these depends on a hand.
_COVERT = ("offer", "react", "weapon", "accept", "raid")


class SiegeState(State):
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
        table.events, self._decisions = [], None
        if table.decision == "offer":
            combat.hear_offers(table, actions)
        else:
            turn.take(table, actions[table.decider])
        turn.carry_on(table)
        return table.events

    def result(self) -> Result:
        table = self.table
        scores = []
        for seat, player in enumerate(table.players):
            # Counted only at the end, so it never bears on charity.
            hoard = holds(table, seat)["treasure"] if table.has_gift(seat, "treasure_points") else 0
            scores.append({"points": player.score + hoard, "trophies": len(player.trophies)})
        all_lose = table.mode == "standard" and table.outcome == "fallen"
        return Result(ranks_by([() if all_lose else tuple(score.values()) for score in scores]), scores, table.outcome)

    def survey(self) -> Survey:
        table = self.table
        dealt = [table.box.characters[each.character].name if each.character else "" for each in table.players]
        return Survey(table.turn, f"a {table.outcome} castle", dealt)

    def copy(self) -> SiegeState:
        twin = SiegeState(self.table.copy())
        twin._decisions = self._decisions
        return twin

    def pieces(self) -> list[str]:
        table = self.table
        cards = [*(each.hand for each in table.players), *table.decks.values(), *table.discards.values()]
        trophies = [trophy.id for player in table.players for trophy in player.trophies]
        tokens = [*table.pool, *table.monsters, *table.gone, *trophies]
        return [*(card for place in cards for card in place), *table.now.played, *tokens]

    def redealt(self, seat: int | None, dice: Dice) -> SiegeState:
        table = self.table.copy()
        deal_secrets(table, seat, [holds(table, each) for each in range(len(table.players))], dice.shuffled)
        return SiegeState(table)


def _decisions_at(table: Table) -> dict[int, Decision]:
    if (kind := table.decision) is None:
        return {}
    seats = table.rivals(table.active) if kind == "offer" else [table.decider]
    return {seat: Decision(kind, LEGAL[kind](table, seat), covert=kind in _COVERT) for seat in seats}
