"""What a ladder says about its bots. Plain values, so that a screen can read them without loading numpy."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ladder.store import Entrant

Outcome = Literal["any", "won", "lost"]

AVERAGE_ELO = 1500
Z95 = 1.959964


class Holding(NamedTuple):
    """The share of castles held, with its 95% interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    bot: str
    elo: float
    low: float
    high: float
    matches: int
    # Bots that a chain of matches links share a group. The largest is 1. None before the first rival.
    group: int | None
    held: Holding | None = None


@dataclass(frozen=True)
class Entry:
    place: int
    standing: Standing
    entrant: Entrant
    # Its latest matches, oldest first: W for first place, L for last, X for a forfeit, and - between.
    form: str
    forfeits: int


class Split(NamedTuple):
    """A bot's results in some of its matches."""

    label: str
    matches: int
    # The share of rivals that it finished above, with a tie as half.
    score: float


@dataclass(frozen=True)
class Profile:
    tables: list[Split]
    rivals: list[Split]
    moves: int
    total_ms: float
    worst_ms: float
    # Result lines, newest first.
    recent: list[dict[str, Any]]
    faults: list[dict[str, Any]]
