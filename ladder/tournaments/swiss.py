"""This module seats one round of a Swiss with the fewest rematches, and puts neighbours together where it can.

Two bots at one table count as one rematch for each time that they have met. The searches know a bot by its place
in the order. They count their steps and never read a clock, so every machine finds the same seating.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ladder.tournaments.swiss_field import Field, SeatedPlaces
from ladder.tournaments.swiss_search import OrderedSearch, OutOfSteps
from ladder.tournaments.swiss_swaps import improve_by_swaps

# These are part of the format: other numbers would give other seatings, and proofs would fail.
_STEPS_FOR_NO_REMATCH = 100_000
_STEPS_FOR_SWAPS = 300_000
_STEPS_FOR_FEWEST = 100_000
_STEPS_FOR_LOOKING_AHEAD = 100_000
# A larger field leaves room for the next round anyway.
_MOST_TO_LOOK_AHEAD = 40


class Seating(NamedTuple):
    """This is one round's tables, and the bots that sit it out."""

    tables: list[list[str]]
    byes: list[str]


def seat(
    order: Sequence[str], size: int, met: Counter[tuple[str, str]], rested: Counter[str], *, is_last: bool = True
) -> Seating:
    """Seats the bots of `order`, which is best first.

    `met` holds each pair both ways round, and `rested` counts the byes so far. Unless this round `is_last`, a seating
    is preferred that lets the next round avoid rematches too.
    """
    field = _field_of(order, size, met, rested)
    best = _best_tables(field)
    if not is_last and not field.rematches(best) and field.count <= _MOST_TO_LOOK_AHEAD:
        best = _leaving_room(field) or best
    tables = []
    for places in best:
        tables.append([order[place] for place in places])
    seated = set(chain.from_iterable(tables))
    byes = [bot for bot in reversed(order) if bot not in seated]
    return Seating(tables, byes)


def _field_of(order: Sequence[str], size: int, met: Counter[tuple[str, str]], rested: Counter[str]) -> Field:
    """Puts each bot's place in the order in place of its name."""
    place_of = {bot: place for place, bot in enumerate(order)}
    meetings = [bytearray(len(order)) for _ in order]
    for (bot, rival), times in met.items():
        if bot in place_of and rival in place_of:
            meetings[place_of[bot]][place_of[rival]] = times
    return Field(size, met=tuple(map(bytes, meetings)), rested=tuple(rested[bot] for bot in order))


# The answers are cached, since a dashboard works the whole tournament out again after every few matches.
@lru_cache(maxsize=128)
def _best_tables(field: Field) -> SeatedPlaces:
    """Finds the seating with the fewest rematches, as far as the allowed steps reach."""
    search = OrderedSearch(field)
    search.steps_left = _STEPS_FOR_NO_REMATCH
    try:
        without_rematches = search.first_seating(0)
    except OutOfSteps:
        return improve_by_swaps(field, _STEPS_FOR_SWAPS)
    if without_rematches:
        return without_rematches
    # A rematch cannot be avoided. Swaps find a good seating quickly, and the search may still find the best.
    good = improve_by_swaps(field, _STEPS_FOR_SWAPS)
    search.steps_left = _STEPS_FOR_FEWEST
    try:
        while better := search.first_seating(field.rematches(good) - 1):
            good = better
        return search.first_seating(field.rematches(good)) or good
    except OutOfSteps:
        return good


@lru_cache(maxsize=128)
def _leaving_room(field: Field) -> SeatedPlaces | None:
    """Finds the most preferred seating without a rematch after which the next round can do without one too.

    Of 16 bots at four seats, most third rounds would force a rematch in the fourth.
    """
    search = OrderedSearch(field)
    search.steps_left = _STEPS_FOR_LOOKING_AHEAD
    with suppress(OutOfSteps):
        for tables in search.seatings_without_rematches():
            next_round = OrderedSearch(field.after(tables))
            # Setting a search up is work too.
            next_round.steps_left = search.steps_left - field.count**2
            if next_round.first_seating(0):
                return tables
            search.steps_left = next_round.steps_left
    return None
