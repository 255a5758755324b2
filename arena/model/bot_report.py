"""What `arena report` finds, as a plain value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arena.model.mean_share import Estimate
from arena.model.review import CostlyChoice


@dataclass(frozen=True)
class Group:
    """How a bot did in those of its matches that have something in common, such as a rival."""

    name: str
    matches: int
    score: Estimate


@dataclass(frozen=True)
class FaultCount:
    """How often a bot had one kind of fault."""

    kind: str
    forfeits: int
    strikes: int
    # The command that opens the first such match. None if no replay of one is left.
    command: str | None


@dataclass(frozen=True)
class KindOfMistake:
    """The mistakes of one kind in the reviewed matches. Costs are shares of a win."""

    kind: str
    times: int
    # In how many matches it happened.
    matches: int
    # Their total cost, divided by the number of reviewed matches.
    cost_a_match: float
    # The costliest of them, the id of its match, and the command that opens it.
    worst: CostlyChoice
    worst_match: str
    command: str


@dataclass(frozen=True)
class SampleReview:
    """What the reviews of a sample of a bot's matches found."""

    matches: int
    choices: int
    # How the chances were found: see `Judge.method`.
    method: str
    # The costliest first.
    kinds: Sequence[KindOfMistake]


@dataclass(frozen=True)
class BotReport:
    """How one bot did in one mode of one game."""

    bot: str
    game: str
    mode: str
    matches: int
    # The share of rivals that it finished above, and the share of matches that it won.
    score: Estimate
    wins: Estimate
    # By "rival", "players", "seat", "deal", "ending" and "cards".
    groups: Mapping[str, Sequence[Group]]
    faults: Sequence[FaultCount]
    # None if no match was reviewed.
    review: SampleReview | None


@dataclass(frozen=True)
class Report:
    """The whole report."""

    matches: int
    # By game and mode, and within those the highest score first.
    bots: Sequence[BotReport]
    # What was left out, and why.
    remarks: Sequence[str]
