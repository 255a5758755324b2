"""Ratings against known strengths: how often the interval holds the truth, and the error beside running Elo's."""

import math
import random
from collections import defaultdict
from itertools import combinations
from statistics import fmean

from ladder.finish import Finish
from ladder.matchmaking import Matchmaker
from ladder.ratings import Ratings

BOTS = 10
SPREAD = 150
K = 32


def finish(table: list[str], truth: dict[str, float], dice: random.Random) -> Finish:
    """With Gumbel luck, each pair finishes in order with exactly the Elo odds."""
    shown = {bot: truth[bot] * math.log(10) / 400 - math.log(dice.expovariate(1)) for bot in table}
    return tuple((bot, 1 + sum(other > shown[bot] for other in shown.values())) for bot in table)


def running_elo(finishes: list[Finish]) -> dict[str, float]:
    """K is shared among a match's rivals, which gives it a smaller error than a whole K for each."""
    elo: defaultdict[str, float] = defaultdict(lambda: 1500)
    for seats in finishes:
        before = {bot: elo[bot] for bot, _ in seats}
        for (bot, rank), (rival, rival_rank) in combinations(seats, 2):
            surprise = (rank < rival_rank) - 1 / (1 + 10 ** ((before[rival] - before[bot]) / 400))
            elo[bot] += K * surprise / (len(seats) - 1)
            elo[rival] -= K * surprise / (len(seats) - 1)
    return elo


def simulate(seats: int, matches: int, ladders: int, matchmaking: bool = False) -> tuple[float, float]:
    """The share of intervals that hold the truth, and our root-mean-square error over running Elo's."""
    dice = random.Random(f"{seats} {matches}")
    covered, ours, theirs = [], [], []
    for _ in range(ladders):
        strengths = [dice.gauss(0, SPREAD) for _ in range(BOTS)]
        truth = {f"bot {number}": 1500 + each - fmean(strengths) for number, each in enumerate(strengths)}
        matchmaker, finishes = Matchmaker([seats], dice), []
        matchmaker.set_pool(list(truth))
        for _ in range(matches):
            table = matchmaker.pair() if matchmaking else dice.sample(list(truth), seats)
            finishes.append(finish(table, truth, dice))
            if matchmaking:
                matchmaker.record(finishes[-1])
        elo = running_elo(finishes)
        for each in Ratings(finishes).standings():
            covered.append(each.low <= truth[each.bot] <= each.high)
            ours.append((each.elo - truth[each.bot]) ** 2)
            theirs.append((elo[each.bot] - truth[each.bot]) ** 2)
    return fmean(covered), math.sqrt(fmean(ours) / fmean(theirs))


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
