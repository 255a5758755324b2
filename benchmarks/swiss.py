"""Counts the rematches in a Swiss of the usual length: the pairing by search, beside the first format's swaps."""

import random
import time
from collections import Counter
from itertools import combinations
from typing import NamedTuple

from benchmarks.ratings import finish
from ladder.tournaments import Plan, Tournament


class Field(NamedTuple):
    """The size of a tournament, and how many such tournaments to play."""

    bots: int
    seats: int
    tournaments: int


FIELDS = (Field(16, 2, 100), Field(16, 4, 100), Field(27, 3, 30), Field(30, 5, 10), Field(512, 4, 1))


def rematches(plan: Plan, dice: random.Random) -> int:
    """Plays one tournament, and counts the meetings of pairs that had met before."""
    truth = {bot: dice.gauss(0, 150) for bot in plan.bots}
    tournament = Tournament(plan, {})
    while due := tournament.due():
        for label, seats in due:
            tournament.record(label, finish(list(seats), truth, dice))
    meetings: Counter[tuple[str, str]] = Counter()
    for each in tournament.rounds:
        for table in each.tables:
            meetings.update(combinations(sorted(table.bots), 2))
    return meetings.total() - len(meetings)


def main() -> None:
    print("bots  seats  rounds  format  tournaments with a rematch  mean rematches  seconds each")
    for count, seats, runs in FIELDS:
        bots = tuple(f"bot {number}" for number in range(count))
        rounds = (count - 1).bit_length()
        for version in (1, 2):
            plan = Plan("cup", "swiss", bots, seats, 1, rounds, version=version)
            began = time.process_time()
            found = [rematches(plan, random.Random(run)) for run in range(runs)]
            seconds = (time.process_time() - began) / runs
            share = sum(map(bool, found)) / runs
            print(f"{count:4}{seats:7}{rounds:8}{version:8}{share:28.0%}{sum(found) / runs:16.1f}{seconds:14.2f}")


if __name__ == "__main__":
    main()
