"""What a ladder says about its bots. Plain values, so that a screen can read them without loading numpy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ladder.store import Listing

Outcome = Literal["any", "won", "lost"]

AVERAGE_ELO = 1500
Z95 = 1.959964
# Before any match, a rating is believed to lie about this far from the average.
PRIOR_ELO = 800
# A bot takes a place once it has this many matches, and its standard error is down to this many Elo.
PLACED_MATCHES = 30
PLACED_DOUBT = 60
# With a record too one-sided for that, it takes a place after this many matches against placed bots.
PLACED_ONE_SIDED = 100


class SuccessRate(NamedTuple):
    """The share of matches in which a bot's table succeeded, with its 95% interval."""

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
    success_rate: SuccessRate | None = None
    # It rests on too little to take a place. `ladder/placing.py` has the rule.
    provisional: bool = True
    # The standard error in Elo, measured against the best-known bots. Unlike the interval, it ignores any anchor.
    doubt: float = PRIOR_ELO


def in_table_order(standings: Iterable[Standing]) -> list[Standing]:
    """The placed bots, best first, and then the provisional ones."""
    return sorted(standings, key=lambda each: (each.provisional, -each.elo, each.bot))


def unrated(bot: str) -> Standing:
    margin = round(Z95 * PRIOR_ELO, 2)
    return Standing(bot, AVERAGE_ELO, AVERAGE_ELO - margin, AVERAGE_ELO + margin, 0, None)


def elo_scale(standings: Sequence[Standing]) -> tuple[float, float]:
    """The ends of a picture of intervals. A newcomer's huge one runs off them, so as not to squash the others."""
    if not standings:
        return 0, 1
    elos = [each.elo for each in standings]
    return max(min(each.low for each in standings), min(elos) - 150), min(
        max(each.high for each in standings), max(elos) + 150
    )


@dataclass(frozen=True)
class Entry:
    # Its row in the table, from 1. Provisional rows come last, and theirs is not shown.
    place: int
    standing: Standing
    listing: Listing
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
