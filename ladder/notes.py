"""These notes say what a reader of the standings must know besides their rows.

They are plain values, so that a screen needs no numpy for them.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ladder.store import Freeze

# Closing: the last uploads are being examined. Playing: the fresh matches are under way.
FreezeStage = Literal["closing", "playing", "done"]


class Contradiction(NamedTuple):
    """This bot scores more against one rival than their ratings and chance can explain."""

    bot: str
    rival: str
    matches: int
    # The share of those matches in which it finished above the rival, with a tie as half.
    score: float
    expected: float


class Contradictions(NamedTuple):
    """These are the pairs of bots whose results contradict their ratings."""

    # How many pairs there are. Only the largest gaps are listed, since a large ladder may have thousands.
    total: int = 0
    largest: tuple[Contradiction, ...] = ()


@dataclass(frozen=True)
class Notes:
    """These are all the notes on one ladder's standings."""

    contradictions: Contradictions
    # None while entries are open.
    freeze: FreezeStage | None = None
    # How many matches the ratings rest on.
    rated_matches: int = 0
    # The ratings mix matches under different cards or modes. This is the last match before the latest change.
    rules_changed_after: int | None = None


def stage_of(freeze: Freeze | None) -> FreezeStage | None:
    """Says how far a freeze has come, or returns None while entries are open."""
    if freeze is None:
        return None
    if freeze.after_match is None:
        return "closing"
    return "done" if freeze.done else "playing"
