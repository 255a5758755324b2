"""These values are what a ladder says about its bots. They are plain, so that a screen needs no numpy for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from ladder.store import Listing

# This says which of a bot's matches a search is for.
Outcome = Literal["any", "won", "lost"]

AVERAGE_ELO = 1500
# A 95% interval reaches this many standard errors each way.
Z95 = 1.959964
# Before any match, a rating is believed to lie about this far from the average.
PRIOR_ELO = 800
# A bot takes a place once it has this many matches, and its standard error is down to this many Elo.
PLACED_MATCHES = 30
PLACED_DOUBT = 60
# With a record too one-sided for that, it takes a place after this many matches against placed bots.
PLACED_ONE_SIDED = 100
# A picture of intervals reaches at most this many Elo past the highest and the lowest rating.
_SCALE_MARGIN = 150


class SuccessRate(NamedTuple):
    """This is the share of matches in which a bot's table succeeded, with its 95% interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    """This is one bot's rating in Elo, with the ends of its 95% interval."""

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
    """Sorts the standings: the placed bots, best first, and then the provisional ones."""
    return sorted(standings, key=lambda each: (each.provisional, -each.elo, each.bot))


def unrated(bot: str) -> Standing:
    """Returns the standing of a bot that has not played."""
    margin = round(Z95 * PRIOR_ELO, 2)
    return Standing(bot, AVERAGE_ELO, AVERAGE_ELO - margin, AVERAGE_ELO + margin, 0, None)


class EloScale(NamedTuple):
    """These are the two ends of a picture of intervals."""

    low: float
    high: float


def elo_scale(standings: Sequence[Standing]) -> EloScale:
    """Chooses ends for a picture. A newcomer's huge interval runs off them, so as not to squash the others."""
    if not standings:
        return EloScale(0, 1)
    elos = [each.elo for each in standings]
    lowest_end = min(each.low for each in standings)
    highest_end = max(each.high for each in standings)
    return EloScale(low=max(lowest_end, min(elos) - _SCALE_MARGIN), high=min(highest_end, max(elos) + _SCALE_MARGIN))


class CurvePoint(NamedTuple):
    """This is a bot's rating after so many of the ladder's matches."""

    matches: int
    elo: float


@dataclass(frozen=True)
class Entry:
    """This is one row of a ladder's standings, with all that is shown in it."""

    # Its row in the table, from 1. Provisional rows come last, and theirs is not shown.
    place: int
    standing: Standing
    listing: Listing
    # Its latest matches, oldest first: W for first place, L for last, X for a forfeit, and - between.
    form: str
    forfeits: int


class Split(NamedTuple):
    """This sums up a bot's results in some of its matches, such as those at three seats."""

    label: str
    matches: int
    # The share of rivals that it finished above, with a tie as half.
    score: float


@dataclass(frozen=True)
class Profile:
    """This is what a bot's own page shows."""

    # These are its results by table size and by seat.
    tables: list[Split]
    rivals: list[Split]
    moves: int
    total_ms: float
    worst_ms: float
    # Result lines, newest first.
    recent: list[dict[str, Any]]
    faults: list[dict[str, Any]]
