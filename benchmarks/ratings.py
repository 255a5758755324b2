"""Measures ratings against known strengths: how often the interval holds the truth, and the error beside Elo's."""

import math
import random
from collections import defaultdict
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from ladder.finish import Finish
from ladder.matchmaking import Matchmaker
from ladder.ratings import Ratings

BOTS = 10
SPREAD = 150
K = 32


class Figures(NamedTuple):
    """How good the ratings were on many simulated ladders."""

    # The share of intervals that held the truth.
    coverage: float
    # Our root-mean-square error over running Elo's.
    error_ratio: float


def finish(table: list[str], truth: dict[str, float], dice: random.Random) -> Finish:
    """Makes up a match's result. With Gumbel luck, each pair finishes in order with exactly the Elo odds."""
    performances = [truth[bot] * math.log(10) / 400 - math.log(dice.expovariate(1)) for bot in table]
    ranks = [_rank_of(performance, performances) for performance in performances]
    return tuple(zip(table, ranks, strict=True))


def _rank_of(performance: float, performances: list[float]) -> int:
    return 1 + sum(other > performance for other in performances)


def running_elo(finishes: list[Finish]) -> dict[str, float]:
    """Rates the bots by Elo's update after each match.

    K is shared among a match's rivals, which gives it a smaller error than a whole K for each.
    """
    elo: defaultdict[str, float] = defaultdict(lambda: 1500)
    for seats in finishes:
        before = {bot: elo[bot] for bot, _ in seats}
        for (bot, rank), (rival, rival_rank) in combinations(seats, 2):
            score = 1 if rank < rival_rank else 0
            expected = 1 / (1 + 10 ** ((before[rival] - before[bot]) / 400))
            surprise = score - expected
            elo[bot] += K * surprise / (len(seats) - 1)
            elo[rival] -= K * surprise / (len(seats) - 1)
    return elo


def play_ladder(
    truth: dict[str, float], seats: int, matches: int, matchmaking: bool, dice: random.Random
) -> list[Finish]:
    """Makes up a ladder's results, with tables from our matchmaker or at random."""
    matchmaker = Matchmaker([seats], dice)
    matchmaker.set_pool(list(truth))
    finishes = []
    for _ in range(matches):
        table = matchmaker.pair() if matchmaking else dice.sample(list(truth), seats)
        result = finish(table, truth, dice)
        finishes.append(result)
        if matchmaking:
            matchmaker.record(result)
    return finishes


def simulate(seats: int, matches: int, ladders: int, matchmaking: bool = False) -> Figures:
    """Rates that many ladders in our way and in running Elo's, and compares both with the truth."""
    dice = random.Random(f"{seats} {matches}")
    covered = []
    our_squared_errors = []
    their_squared_errors = []
    for _ in range(ladders):
        strengths = [dice.gauss(0, SPREAD) for _ in range(BOTS)]
        truth = {f"bot {number}": 1500 + each - fmean(strengths) for number, each in enumerate(strengths)}
        finishes = play_ladder(truth, seats, matches, matchmaking, dice)
        their_elos = running_elo(finishes)
        for each in Ratings(finishes).standings():
            true_elo = truth[each.bot]
            covered.append(each.low <= true_elo <= each.high)
            our_squared_errors.append((each.elo - true_elo) ** 2)
            their_squared_errors.append((their_elos[each.bot] - true_elo) ** 2)
    return Figures(fmean(covered), math.sqrt(fmean(our_squared_errors) / fmean(their_squared_errors)))


def main() -> None:
    print(f"200 ladders of {BOTS} bots each, true strengths spread by {SPREAD} Elo\n")
    print("seats  matches  pairing      coverage  error / running Elo's")
    for seats in (2, 5):
        for matches, matchmaking in ((100, False), (1000, False), (1000, True)):
            coverage, error = simulate(seats, matches, 200, matchmaking)
            pairing = "matchmaker" if matchmaking else "random"
            print(f"{seats:5}  {matches:7}  {pairing:11}  {coverage:8.1%}  {error:.2f}", flush=True)


if __name__ == "__main__":
    main()
