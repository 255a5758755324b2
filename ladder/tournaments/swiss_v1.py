"""The Swiss seating of version 1, by which such tournaments are finished and their proofs are checked."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ladder.tournaments.swiss import Seating


def seat(order: Sequence[str], size: int, met: Counter[tuple[str, str]], rested: Counter[str]) -> Seating:
    """Neighbours in the order, passing over those already met. Then swaps mend what that left at the bottom."""

    def repeats(table: Sequence[str]) -> int:
        return sum(met[pair] for pair in combinations(table, 2))

    lowest_first = order[::-1]
    byes = sorted(lowest_first, key=lambda bot: rested[bot])[: len(order) % size]
    waiting = [bot for bot in order if bot not in byes]
    tables: list[list[str]] = []
    while waiting:
        table = [waiting.pop(0)]
        while len(table) < size:
            table.append(min(waiting, key=lambda bot: repeats([*table, bot])))
            waiting.remove(table[-1])
        tables.append(table)
    for low, high in combinations(tables[::-1], 2):
        if not repeats(low):
            continue
        for here in range(size):
            for there in range(size):
                before = repeats(low) + repeats(high)
                low[here], high[there] = high[there], low[here]
                if repeats(low) + repeats(high) >= before:
                    low[here], high[there] = high[there], low[here]
    return Seating(tables, byes)
