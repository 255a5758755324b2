"""The review of one seat in one match, as a plain value. `reviewer.py` makes it, and others print or draw it."""

from dataclasses import dataclass

from arena.model.match import Mover


@dataclass(frozen=True)
class Mistake:
    """Why a choice was worse than another. Chances and costs are from 0 to 1."""

    # Such as "chose `rest` where `dig` was better". A report adds up the mistakes of one kind.
    kind: str
    situation: str
    chosen_words: str
    better: str
    better_words: str
    chance_after_chosen: float
    chance_after_better: float
    # How far the cost may be off by the judge's noise alone. The cost is always greater.
    margin: float

    @property
    def cost(self) -> float:
        return self.chance_after_better - self.chance_after_chosen


@dataclass(frozen=True)
class Choice:
    """A moment at which the seat had more than one legal action."""

    # How many steps had been made. The viewer shows this choice at that step.
    step: int
    # Such as "round 4".
    moment: str
    decision: str
    action: str
    by: Mover
    # False for a stand-in's choice, and for one that was made before the seat's player took it over.
    is_own: bool
    note: str | None
    # The seat's chance of winning before it chose.
    chance: float
    # None if no action was clearly better, and for a choice that is not the player's own.
    mistake: Mistake | None


@dataclass(frozen=True)
class SeatReview:
    """How one seat's chance of winning went, choice by choice."""

    seat: int
    bot: str
    rank: int
    # How much of a win the match was in the end: see `engine.judging.share_of_win`.
    win: float
    # They end where the seat forfeited, if it did.
    choices: tuple[Choice, ...]
    # The kind of the fault for which it forfeited.
    forfeit: str | None
    # How the chances were found: see `Judge.method`.
    method: str

    def costliest(self) -> list["CostlyChoice"]:
        """Lists the mistakes, the costliest first."""
        costly = [CostlyChoice(choice, choice.mistake) for choice in self.choices if choice.mistake]
        return sorted(costly, key=lambda each: -each.mistake.cost)


@dataclass(frozen=True)
class CostlyChoice:
    """A choice that is known to have a mistake."""

    choice: Choice
    mistake: Mistake
