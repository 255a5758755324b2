"""This module decides who meets whom in one round of a knockout."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Draw(NamedTuple):
    """This is the seating of one round."""

    tables: list[list[str]]
    # How many go through from each table.
    going_on: list[int]
    byes: list[str]


def draw(alive: Sequence[str], size: int, fewest_seats: int) -> Draw:
    """Seats the bots that are `alive`, which are listed best seed first.

    The best seeds get byes, so that the later rounds are full.
    """
    if len(alive) <= size:
        return Draw([list(alive)], [1], [])
    going_on = 1 if size % 2 else size // 2
    # As many survive this round as fill the largest round of full tables that is smaller than this one.
    survivors = size
    while survivors * size // going_on < len(alive):
        survivors = survivors * size // going_on
    losers = len(alive) - survivors
    table_count = math.ceil(losers / (size - going_on))
    playing = losers + table_count * going_on
    if playing < table_count * fewest_seats:
        # Bots that would have had a bye fill the short tables. If they are too few, fewer tables play.
        table_count = min(table_count, len(alive) // fewest_seats)
        playing = min(max(playing, table_count * fewest_seats), table_count * size)
    bye_count = len(alive) - playing
    tables = _best_with_worst(alive[bye_count:], table_count)
    places = _share_places(tables, usual=going_on, total=playing - losers)
    return Draw(tables, places, byes=list(alive[:bye_count]))


def _best_with_worst(bots: Sequence[str], table_count: int) -> list[list[str]]:
    """Deals the bots to the tables back and forth, as in 1, 2, 3, 3, 2, 1, so that the tables are even."""
    back_and_forth = [*range(table_count), *reversed(range(table_count))]
    tables: list[list[str]] = [[] for _ in range(table_count)]
    for place, bot in enumerate(bots):
        tables[back_and_forth[place % len(back_and_forth)]].append(bot)
    return tables


def _share_places(tables: list[list[str]], usual: int, total: int) -> list[int]:
    """Says how many go on from each table: the usual number, and any places left over to the tables in turn."""
    places = [usual] * len(tables)
    for extra in range(total - sum(places)):
        places[extra % len(tables)] += 1
    return places
