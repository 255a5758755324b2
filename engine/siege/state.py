"""A game of Munchkin Panic, as the referee sees it."""

from __future__ import annotations

from collections.abc import Mapping

from engine.dice import Dice
from engine.game import Decision, Event, Json, Result, State, Survey, ranks_by
from engine.siege import combat, turn
from engine.siege.options import LEGAL
from engine.siege.position import SiegePosition
from engine.siege.views import deal_secrets, full_view_of, holds, view_of
from engine.tuples import quick_maker

# Whether there is a choice in these depends on a hand.
_COVERT = ("offer", "react", "weapon", "accept", "raid")
_new_decision = quick_maker(Decision)


class SiegeState(State):
    """A position, with its decisions kept until the next step since they are asked for several times."""

    def __init__(self, position: SiegePosition) -> None:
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
        position.events = []
        self._decisions = None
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
        if position.mode == "standard" and position.outcome == "fallen":
            # Everyone loses, so nobody is ahead of another.
            return Result([1] * len(scores), scores, position.outcome)
        merits = [tuple(score.values()) for score in scores]
        return Result(ranks_by(merits), scores, position.outcome)

    def survey(self) -> Survey:
        position = self.position
        characters = position.box.characters
        dealt = [characters[player.character].name if player.character else "" for player in position.players]
        return Survey(position.turn, f"a {position.outcome} castle", dealt)

    def copy(self) -> SiegeState:
        twin = SiegeState(self.position.copy())
        twin._decisions = self._decisions
        return twin

    def pieces(self) -> list[str]:
        position = self.position
        pieces = []
        for player in position.players:
            pieces += player.hand
        for cards in (*position.decks.values(), *position.discards.values()):
            pieces += cards
        pieces += [*position.now.played, *position.pool, *position.monsters, *position.gone]
        for player in position.players:
            pieces += [trophy.id for trophy in player.trophies]
        return pieces

    def redealt(self, seat: int | None, dice: Dice) -> SiegeState:
        position = self.position.copy()
        counts = [holds(position, each) for each in range(len(position.players))]
        deal_secrets(position, seat, counts, dice.shuffled)
        return SiegeState(position)

    def as_guessed_by(self, seat: int, dice: Dice) -> SiegeState:
        guess = self.redealt(seat, dice)
        guess.position.dice = Dice(str(dice.below(2**64)), "guess")
        return guess


def _decisions_at(position: SiegePosition) -> dict[int, Decision]:
    kind = position.decision
    if kind is None:
        return {}
    list_legal = LEGAL[kind]
    covert = kind in _COVERT
    if kind == "offer":
        rivals = position.rivals(position.active)
        return {seat: _new_decision((kind, list_legal(position, seat), covert)) for seat in rivals}
    return {position.decider: _new_decision((kind, list_legal(position, position.decider), covert))}
