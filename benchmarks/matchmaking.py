"""How many two-seat matches it takes to place a newcomer, and to find the top ten, in a pool 400 Elo wide."""

import math
import random
from abc import ABC, abstractmethod
from statistics import fmean, median

import numpy as np
from openskill.models import PlackettLuce

from benchmarks.ratings import finish
from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_WEIGHT, chance
from ladder.finish import Finish
from ladder.matchmaking import Matchmaker
from ladder.ratings import Ratings

BOTS, SPREAD = 100, 400
WARM_UP, POOLS, NEWCOMERS, NEWCOMER_MATCHES = 10_000, 10, 60, 220
TARGET = 50
TOP_TEN_POOLS, TOP_TEN_STEP, TOP_TEN_MOST = 15, 500, 20_000
NEW = "newcomer"


class Method(ABC):
    def __init__(self, pool: list[str], dice: random.Random) -> None:
        self.pool, self.dice = pool, dice
        self.ratings = Ratings()

    @abstractmethod
    def pair(self, around: str | None) -> list[str]: ...

    def record(self, seats: Finish) -> None:
        self.ratings.add([seats])

    def elos(self) -> dict[str, float]:
        return {each.bot: each.elo for each in self.ratings.standings(self.pool)}


class AtRandom(Method):
    def pair(self, around: str | None) -> list[str]:
        return [around, self.dice.choice(self.pool)] if around else self.dice.sample(self.pool, 2)


class Ours(Method):
    def __init__(self, pool: list[str], dice: random.Random) -> None:
        super().__init__(pool, dice)
        self.matchmaker, self.played, self.fitted = Matchmaker([2], dice), 0, 0
        self.matchmaker.set_pool(pool)

    def pair(self, around: str | None) -> list[str]:
        if around:
            self.matchmaker.set_pool([*self.pool, around])
        return self.matchmaker.pair(around)

    def record(self, seats: Finish) -> None:
        super().record(seats)
        self.matchmaker.record(seats)
        # As a running ladder does.
        self.played += 1
        if self.played > 1.5 * self.fitted + 20:
            self.fitted = self.played
            self.matchmaker.adopt(self.ratings.standings())


class OpenSkill(Method):
    """Its default model and ratings. Each bot in turn meets the rival nearest in mu, which makes a draw likeliest."""

    def __init__(self, pool: list[str], dice: random.Random) -> None:
        super().__init__(pool, dice)
        self.model, self.turn = PlackettLuce(), 0
        self.skills = {bot: self.model.rating() for bot in pool}

    def pair(self, around: str | None) -> list[str]:
        self.turn += 1
        first = around or self.pool[self.turn % len(self.pool)]
        mu = self.skills.setdefault(first, self.model.rating()).mu
        return [
            first,
            min(
                (bot for bot in self.pool if bot != first),
                key=lambda bot: abs(self.skills[bot].mu - mu) + self.dice.random(),
            ),
        ]

    def record(self, seats: Finish) -> None:
        teams = self.model.rate([[self.skills[bot]] for bot, _ in seats], ranks=[rank for _, rank in seats])
        self.skills.update({bot: team[0] for (bot, _), team in zip(seats, teams, strict=True)})

    def elos(self) -> dict[str, float]:
        return {bot: skill.mu for bot, skill in self.skills.items()}


def new_pool(kind: type[Method], seed: int) -> tuple[Method, dict[str, float], random.Random]:
    dice = random.Random(seed)
    truth = {f"bot {number}": dice.gauss(0, SPREAD) for number in range(BOTS)}
    return kind(list(truth), dice), truth, dice


def newcomer_errors(kind: type[Method], seed: int) -> list[list[float]]:
    """For each newcomer, after each of its matches. A method's own scale is laid on the true one by a straight line."""
    method, truth, dice = new_pool(kind, seed)
    for _ in range(WARM_UP):
        method.record(finish(method.pair(None), truth, dice))
    elos = method.elos()
    slope, zero = np.polyfit([elos[bot] for bot in method.pool], list(truth.values()), 1)
    errors = []
    for number in range(NEWCOMERS):
        name, strength, rivals, wins, seen = f"{NEW} {number}", 0.0, [], 0, []
        truth[name] = dice.gauss(0, SPREAD)
        for _ in range(NEWCOMER_MATCHES):
            method.record(seats := finish(method.pair(name), truth, dice))
            wins += dict(seats)[name] == 1
            if isinstance(method, OpenSkill):
                guess = method.skills[name].mu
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
        errors.append(seen)
    return errors


def matches_to_place(kind: type[Method]) -> str:
    errors = np.array([each for seed in range(POOLS) for each in newcomer_errors(kind, seed)])
    within = np.flatnonzero(np.sqrt((errors**2).mean(axis=0)) <= TARGET)
    return str(within[0] + 1) if len(within) else f"over {NEWCOMER_MATCHES}"


def matches_to_find_the_top(kind: type[Method], seed: int) -> float:
    """Until nine of the true top ten are in its top ten. The tenth and eleventh are often too close to tell apart."""
    method, truth, dice = new_pool(kind, seed)
    best = set(sorted(truth, key=truth.__getitem__)[-10:])
    for played in range(TOP_TEN_STEP, TOP_TEN_MOST + 1, TOP_TEN_STEP):
        for _ in range(TOP_TEN_STEP):
            method.record(finish(method.pair(None), truth, dice))
        elos = method.elos()
        if len(best.intersection(sorted(elos, key=elos.__getitem__)[-10:])) >= 9:
            return played
    return math.inf


def main() -> None:
    print(f"{BOTS} bots. A newcomer's own matches until the RMS error of {POOLS * NEWCOMERS} is {TARGET} Elo,")
    print(f"and the ladder's matches until it has 9 of the top 10 (median and mean of {TOP_TEN_POOLS} pools)\n")
    for kind in (Ours, AtRandom, OpenSkill):
        needed = [matches_to_find_the_top(kind, seed) for seed in range(TOP_TEN_POOLS)]
        print(
            f"{kind.__name__:10}{matches_to_place(kind):>10}{median(needed):10,.0f}{fmean(needed):10,.0f}", flush=True
        )


if __name__ == "__main__":
    main()
