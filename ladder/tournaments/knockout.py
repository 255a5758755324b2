"""Who meets whom in one round of a knockout."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Draw(NamedTuple):
    tables: list[list[str]]
    # How many go through from each table.
    going_on: list[int]
    byes: list[str]


def draw(alive: Sequence[str], size: int, fewest_seats: int) -> Draw:
    """`alive` is best seed first. The best seeds get byes, so that the later rounds are full."""
    if len(alive) <= size:
        return Draw([list(alive)], [1], [])
    going_on = 1 if size % 2 else size // 2
    survivors = size
    while survivors * size // going_on < len(alive):
        survivors = survivors * size // going_on
    losers = len(alive) - survivors
    count = math.ceil(losers / (size - going_on))
    playing = losers + count * going_on
    if playing < count * fewest_seats:
        # Bots that would have had a bye fill the short tables. If they are too few, fewer tables play.
        count = min(count, len(alive) // fewest_seats)
        playing = min(max(playing, count * fewest_seats), count * size)
    resting = len(alive) - playing
    tables = _best_with_worst(alive[resting:], count)
    return Draw(tables, _share_places(tables, going_on, playing - losers), list(alive[:resting]))


def _best_with_worst(bots: Sequence[str], count: int) -> list[list[str]]:
    back_and_forth = [*range(count), *reversed(range(count))]
    tables: list[list[str]] = [[] for _ in range(count)]
    for place, bot in enumerate(bots):
        tables[back_and_forth[place % len(back_and_forth)]].append(bot)
    return tables


def _share_places(tables: list[list[str]], usual: int, total: int) -> list[int]:
    """Each table sends on the usual number. Any places left over go to the tables in turn."""
    places = [usual] * len(tables)
    for extra in range(total - sum(places)):
        places[extra % len(tables)] += 1
    return places
