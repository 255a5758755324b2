"""How many two-seat matches it takes to place a newcomer, and to find the top ten, in a pool 400 Elo wide."""

import math
import random
from statistics import fmean, median

import numpy as np

from benchmarks.simulation import METHODS, OpenSkill, SimulatedLadder
from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_WEIGHT, chance

BOTS, SPREAD = 100, 400
WARM_UP, POOLS, NEWCOMERS, NEWCOMER_MATCHES = 10_000, 10, 60, 220
TARGET = 50
TOP_TEN_POOLS, TOP_TEN_STEP, TOP_TEN_MOST = 15, 500, 20_000
NEW = "newcomer"


def new_pool(kind: type[SimulatedLadder], seed: int) -> SimulatedLadder:
    ladder = kind(2, random.Random(seed))
    for number in range(BOTS):
        ladder.add(f"bot {number}", ladder.dice.gauss(0, SPREAD))
    return ladder


def newcomer_errors(
    kind: type[SimulatedLadder], seed: int, newcomers: int = NEWCOMERS, warm_up: int = WARM_UP
) -> list[list[float]]:
    """For each newcomer, after each of its matches. A method's own scale is laid on the true one by a straight line."""
    method = new_pool(kind, seed)
    method.play(warm_up)
    truth, elos = method.truth, {each.bot: each.elo for each in method.standings()}
    slope, zero = np.polyfit([elos[bot] for bot in truth], list(truth.values()), 1)
    errors = []
    for number in range(newcomers):
        name, strength, rivals, wins, seen = f"{NEW} {number}", 0.0, [], 0, []
        method.add(name, method.dice.gauss(0, SPREAD))
        for _ in range(NEWCOMER_MATCHES):
            seats = method.play_one(around=name)
            wins += dict(seats)[name] == 1
            if isinstance(method, OpenSkill):
                guess = method.elo_of(name)
            else:
                # The ladder's own fit, with the settled pool held still.
                rivals += [(elos[bot] - 1500) / ELO_PER_UNIT for bot, _ in seats if bot != name]
                for _ in range(3):
                    above = chance(strength - np.array(rivals))
                    strength += np.clip(
                        (wins - above.sum() - PRIOR_WEIGHT * strength) / ((above * (1 - above)).sum() + PRIOR_WEIGHT),
                        -1,
                        1,
                    )
                guess = 1500 + ELO_PER_UNIT * strength
            seen.append(slope * guess + zero - truth[name])
        method.retire(name)
        errors.append(seen)
    return errors


def matches_to_place(errors: list[list[float]]) -> int | None:
    within = np.flatnonzero(np.sqrt((np.array(errors) ** 2).mean(axis=0)) <= TARGET)
    return int(within[0]) + 1 if len(within) else None


def matches_to_find_the_top(kind: type[SimulatedLadder], seed: int) -> float:
    """Until nine of the true top ten are in its top ten. The tenth and eleventh are often too close to tell apart."""
    method = new_pool(kind, seed)
    best = set(sorted(method.truth, key=method.truth.__getitem__)[-10:])
    for played in range(TOP_TEN_STEP, TOP_TEN_MOST + 1, TOP_TEN_STEP):
        method.play(TOP_TEN_STEP)
        elos = {each.bot: each.elo for each in method.standings()}
        if len(best.intersection(sorted(elos, key=elos.__getitem__)[-10:])) >= 9:
            return played
    return math.inf


def main() -> None:
    print(f"{BOTS} bots. A newcomer's own matches until the RMS error of {POOLS * NEWCOMERS} is {TARGET} Elo,")
    print(f"and the ladder's matches until it has 9 of the top 10 (median and mean of {TOP_TEN_POOLS} pools)\n")
    for kind in METHODS:
        needed = [matches_to_find_the_top(kind, seed) for seed in range(TOP_TEN_POOLS)]
        errors = [each for seed in range(POOLS) for each in newcomer_errors(kind, seed)]
        placed = matches_to_place(errors) or f"over {NEWCOMER_MATCHES}"
        print(f"{kind.__name__:10}{placed:>10}{median(needed):10,.0f}{fmean(needed):10,.0f}", flush=True)


if __name__ == "__main__":
    main()
