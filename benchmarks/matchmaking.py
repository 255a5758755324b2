"""Counts the two-seat matches that it takes to place a newcomer, and to find the top ten, in a pool 400 Elo wide."""

import math
import random
from statistics import fmean, median

import numpy as np

from benchmarks.simulation import METHODS, OpenSkill, SimulatedLadder
from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_WEIGHT, chance
from ladder.finish import Finish
from ladder.standing import AVERAGE_ELO

BOTS = 100
SPREAD = 400
# For placing newcomers.
POOLS = 10
WARM_UP = 10_000
NEWCOMERS = 60
NEWCOMER_MATCHES = 220
TARGET_ERROR = 50
# For finding the top ten.
TOP_TEN_POOLS = 15
TOP_TEN_STEP = 500
TOP_TEN_MOST = 20_000


def new_pool(kind: type[SimulatedLadder], seed: int) -> SimulatedLadder:
    ladder = kind(2, random.Random(seed))
    for number in range(BOTS):
        ladder.add(f"bot {number}", ladder.dice.gauss(0, SPREAD))
    return ladder


def elos_of(ladder: SimulatedLadder) -> dict[str, float]:
    return {each.bot: each.elo for each in ladder.standings()}


class NewcomerFit:
    """The ladder's own fit for one bot, with the settled pool held still. That is far quicker than fitting everyone."""

    def __init__(self, name: str, pool_elos: dict[str, float]) -> None:
        self._name = name
        self._pool_elos = pool_elos
        self._strength = 0.0
        self._rival_strengths: list[float] = []
        self._wins = 0

    def elo_after(self, result: Finish) -> float:
        """Takes in one more match, and improves the rating by three steps of Newton's method."""
        for bot, rank in result:
            if bot != self._name:
                self._rival_strengths.append((self._pool_elos[bot] - AVERAGE_ELO) / ELO_PER_UNIT)
            elif rank == 1:
                self._wins += 1
        for _ in range(3):
            chances = chance(self._strength - np.array(self._rival_strengths))
            slope = self._wins - chances.sum() - PRIOR_WEIGHT * self._strength
            curvature = (chances * (1 - chances)).sum() + PRIOR_WEIGHT
            self._strength += np.clip(slope / curvature, -1, 1)
        return AVERAGE_ELO + ELO_PER_UNIT * self._strength


def newcomer_ratings(ladder: SimulatedLadder, name: str, pool_elos: dict[str, float]) -> list[float]:
    """Plays the newcomer's matches, and returns its rating after each."""
    fit = NewcomerFit(name, pool_elos)
    ratings = []
    for _ in range(NEWCOMER_MATCHES):
        result = ladder.play_one(around=name)
        ratings.append(ladder.elo_of(name) if isinstance(ladder, OpenSkill) else fit.elo_after(result))
    return ratings


def newcomer_errors(
    kind: type[SimulatedLadder], seed: int, newcomers: int = NEWCOMERS, warm_up: int = WARM_UP
) -> list[list[float]]:
    """Returns the error of each newcomer's rating after each of its matches.

    A method's own scale is laid on the true one by a straight line.
    """
    ladder = new_pool(kind, seed)
    ladder.play(warm_up)
    truth = ladder.truth
    pool_elos = elos_of(ladder)
    slope, intercept = np.polyfit([pool_elos[bot] for bot in truth], list(truth.values()), 1)
    errors = []
    for number in range(newcomers):
        name = f"newcomer {number}"
        ladder.add(name, ladder.dice.gauss(0, SPREAD))
        ratings = newcomer_ratings(ladder, name, pool_elos)
        errors.append([slope * rating + intercept - truth[name] for rating in ratings])
        ladder.retire(name)
    return errors


def matches_to_place(errors: list[list[float]]) -> int | None:
    """Returns after how many matches the newcomers' root-mean-square error first meets the target, if it ever does."""
    rms_errors = np.sqrt((np.array(errors) ** 2).mean(axis=0))
    for matches, error in enumerate(rms_errors, 1):
        if error <= TARGET_ERROR:
            return matches
    return None


def top_ten(elos: dict[str, float]) -> set[str]:
    weakest_first = sorted(elos, key=lambda bot: elos[bot])
    return set(weakest_first[-10:])


def matches_to_find_the_top(kind: type[SimulatedLadder], seed: int) -> float:
    """Plays until nine of the true top ten are in its top ten. The tenth and eleventh are often too close to tell."""
    ladder = new_pool(kind, seed)
    best = top_ten(ladder.truth)
    for played in range(TOP_TEN_STEP, TOP_TEN_MOST + 1, TOP_TEN_STEP):
        ladder.play(TOP_TEN_STEP)
        if len(best & top_ten(elos_of(ladder))) >= 9:
            return played
    return math.inf


def main() -> None:
    print(f"{BOTS} bots. A newcomer's own matches until the RMS error of {POOLS * NEWCOMERS} is {TARGET_ERROR} Elo,")
    print(f"and the ladder's matches until it has 9 of the top 10 (median and mean of {TOP_TEN_POOLS} pools)\n")
    for kind in METHODS:
        needed = [matches_to_find_the_top(kind, seed) for seed in range(TOP_TEN_POOLS)]
        errors = []
        for seed in range(POOLS):
            errors += newcomer_errors(kind, seed)
        placed = matches_to_place(errors) or f"over {NEWCOMER_MATCHES}"
        print(f"{kind.__name__:10}{placed:>10}{median(needed):10,.0f}{fmean(needed):10,.0f}", flush=True)


if __name__ == "__main__":
    main()
