"""A cooperative game with outcomes of its own, and with a die that is thrown during play."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import ClassVar, Self

from honey_arena.rules import Decision, Dice, Event, FieldError, Game, Json, Outcomes, Result, State, Survey, ranks_by

ROUNDS = 3


class EscapeState(State):
    def __init__(self, guards: list[int], players: int, dice: Dice, outcomes: Outcomes) -> None:
        self.guards = guards
        self.dice = dice
        self.outcomes = outcomes
        self.metres = [0] * players
        self.round = 0

    def decisions(self) -> Mapping[int, Decision]:
        if self.round == ROUNDS:
            return {}
        return {seat: Decision("dig", ["rest", "left", "right"]) for seat in range(len(self.metres))}

    def view(self, seat: int | None) -> Json:
        return {"round": self.round, "metres": self.metres[:]}

    def _advance(self, actions: Mapping[int, str]) -> list[Event]:
        soft_side = self.dice.choice(["left", "right"])
        for seat, action in actions.items():
            if action != "rest":
                self.metres[seat] += 2 if action == soft_side else 1
        self.round += 1
        return [Event({"type": "dug", "soft": soft_side})]

    def result(self) -> Result:
        scores = [{"metres": metres} for metres in self.metres]
        if sum(self.metres) >= self.guards[0] * len(self.metres):
            return Result(ranks_by(self.metres), scores, self.outcomes.success)
        return Result([1] * len(self.metres), scores, self.outcomes.failure)

    def survey(self) -> Survey:
        return Survey(self.round, "dawn", [""] * len(self.metres))

    def copy(self) -> Self:
        return deepcopy(self)

    def pieces(self) -> list[str]:
        return [str(guard) for guard in self.guards]

    def redealt(self, seat: int | None, dice: Dice) -> Self:
        twin = self.copy()
        twin.guards = dice.shuffled(sorted(twin.guards))
        return twin


class Escape(Game):
    """Everyone digs for three rounds. The gang escapes if it digs further, on average, than the hidden guard stands."""

    name = "escape"
    title = "Escape"
    modes: ClassVar[Mapping[str, range]] = {"gang": range(2, 5), "alone": range(1, 2)}
    shipped_cards = Path(__file__).with_name("cards.toml")
    look = "honey_arena.looks:PlainLook"
    outcomes = Outcomes("escaped", "caught", column="Gang escaped", succeeded="the gang escaped")

    def __init__(self, rules: Json, mode: str) -> None:
        guards = rules.get("guards")
        if not isinstance(guards, list) or not guards or not all(type(guard) is int for guard in guards):
            raise FieldError("guards", "expected a list of numbers, like [1, 2, 3].")
        self.rules = {"guards": guards}
        self.mode = mode

    @classmethod
    def from_card_file(cls, document: Json, mode: str) -> Self:
        return cls(document, mode)

    @classmethod
    def from_rules(cls, rules: Json, mode: str) -> Self:
        return cls(rules, mode)

    def deal(self, players: int, seed: str) -> EscapeState:
        dice = Dice(seed, "deal")
        return EscapeState(dice.shuffled(self.rules["guards"]), players, dice, self.outcomes)

    def narrate(self, event: Json, names: Sequence[str]) -> str:
        return f"The ground was soft on the {event['soft']}"

    def card_actions(self) -> Mapping[str, str]:
        return {}
