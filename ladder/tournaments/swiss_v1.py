"""This is the Swiss seating of version 1, by which such tournaments are finished and their proofs are checked."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ladder.tournaments.swiss import Seating


def seat(order: Sequence[str], size: int, met: Counter[tuple[str, str]], rested: Counter[str]) -> Seating:
    """Seats neighbours in the order, passing over those already met. Then swaps mend what that left at the bottom."""
    lowest_first = order[::-1]
    least_rested_first = sorted(lowest_first, key=lambda bot: rested[bot])
    byes = least_rested_first[: len(order) % size]
    waiting = [bot for bot in order if bot not in byes]
    tables: list[list[str]] = []
    while waiting:
        table = [waiting.pop(0)]
        while len(table) < size:
            companion = min(waiting, key=lambda bot: _rematches([*table, bot], met))
            table.append(companion)
            waiting.remove(companion)
        tables.append(table)
    for lower, higher in combinations(tables[::-1], 2):
        if _rematches(lower, met):
            _swap_where_it_helps(lower, higher, met)
    return Seating(tables, byes)


def _rematches(table: Sequence[str], met: Counter[tuple[str, str]]) -> int:
    return sum(met[pair] for pair in combinations(table, 2))


def _swap_where_it_helps(lower: list[str], higher: list[str], met: Counter[tuple[str, str]]) -> None:
    """Tries each swap between two tables once, and keeps those that leave fewer rematches."""

    def rematches_at_both() -> int:
        return _rematches(lower, met) + _rematches(higher, met)

    def swap(here: int, there: int) -> None:
        moving_up = lower[here]
        lower[here] = higher[there]
        higher[there] = moving_up

    for here in range(len(lower)):
        for there in range(len(higher)):
            before = rematches_at_both()
            swap(here, there)
            if rematches_at_both() >= before:
                swap(here, there)
