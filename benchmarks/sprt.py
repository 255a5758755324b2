"""Measures the duel's real error rates, and how often its interval holds the truth, on bots of known strength."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist, fmean, median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladder.likelihood import lead_at, score_for
from ladder.sprt import Lead, Sprt

Floats = NDArray[np.float64]
DUELS = 2000
_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Case:
    """The first bot's true lead in Elo, and the duel's settings. Its `repr` seeds the simulation."""

    lead: float
    seats: int = 2
    # The share of matches in which the whole table ties.
    ties: float = 0.0
    elo1: float = 20
    alpha: float = 0.05
    beta: float = 0.05
    max_matches: int = 20_000

    def new_test(self, points: Counter[float]) -> Sprt:
        return Sprt(0, self.elo1, self.alpha, self.beta, points, self.seats)

    def chances(self) -> dict[float, float]:
        """Returns the chance of each number of points.

        Places are filled from the top, with odds in proportion to strength.
        """
        score_without_ties = (score_for(self.lead) - self.ties / 2) / (1 - self.ties)
        strength = score_without_ties / (1 - score_without_ties)
        chances = {0.5: self.ties} if self.ties else {}
        unplaced = 1 - self.ties
        for rivals_left in reversed(range(self.seats)):
            points = rivals_left / (self.seats - 1)
            placed = unplaced * strength / (strength + rivals_left)
            chances[points] = chances.get(points, 0) + placed
            unplaced -= placed
        return chances


class Quality(NamedTuple):
    """How often one kind of interval holds the true lead, and how wide it is."""

    coverage: float
    median_width: float


class Figures(NamedTuple):
    """The share of duels with each verdict, their length, and the quality of the two kinds of interval."""

    better: float
    not_better: float
    mean_matches: float
    fixed_sample: Quality
    stagewise: Quality


def misfits(values: Floats, counts: Floats, elo: float) -> Floats:
    """Is `ladder.likelihood.misfit` for many duels at once. `counts` has a row a value and a column a duel."""
    mean = score_for(elo)
    gaps = values[:, None] - mean
    weighted_gaps = counts * gaps
    # Each duel's tilt is found by halving the range in which it must lie.
    step = (1 / mean + 1 / (1 - mean)) / 2
    tilts = np.full(counts.shape[1], 1 / mean - step)
    for _ in range(22):
        step /= 2
        slopes = (weighted_gaps / (1 + tilts * gaps)).sum(axis=0)
        tilts += np.copysign(step, slopes)
    lost: Floats = (counts * np.log1p(tilts * gaps)).sum(axis=0)
    return lost


def play(case: Case, duels: int) -> list[Sprt]:
    """Returns each test as it stands when its duel ends. As in a real duel, it is read after each turn of the seats."""
    dice = np.random.default_rng(list(repr(case).encode()))
    chances = case.chances()
    values = np.array(list(chances))
    low, high = case.new_test(Counter()).bounds
    counts = np.zeros((len(values), duels))
    running = np.arange(duels)
    played = 0
    while running.size and played < case.max_matches:
        turn = min(case.seats, case.max_matches - played)
        played += turn
        counts[:, running] += dice.multinomial(turn, list(chances.values()), running.size).T
        so_far = counts.take(running, axis=1)
        evidence = misfits(values, so_far, 0) - misfits(values, so_far, case.elo1)
        running = running[(low < evidence) & (evidence < high)]
    tests = []
    for column in counts.T:
        matches_by_points = dict(zip(chances, map(int, column), strict=True))
        tests.append(case.new_test(Counter(matches_by_points)))
    return tests


def fixed_sample_lead(test: Sprt) -> Lead:
    """Returns the interval that would suit a long duel whose length was fixed beforehand."""
    return Lead(test.estimate(), lead_at(test.points, _Z_95), lead_at(test.points, -_Z_95))


def quality(method: Callable[[Sprt], Lead], tests: list[Sprt], truth: float) -> Quality:
    # Many duels end on the same record, whose interval is worked out only once.
    records = [tuple(test.points.values()) for test in tests]
    test_by_record = dict(zip(records, tests, strict=True))
    lead_by_record = {record: method(test) for record, test in test_by_record.items()}
    leads = [lead_by_record[record] for record in records]
    coverage = fmean(lead.low <= truth <= lead.high for lead in leads)
    return Quality(coverage, median(lead.high - lead.low for lead in leads))


def simulate(case: Case, duels: int) -> Figures:
    tests = play(case, duels)
    verdicts = Counter(test.verdict() for test in tests)
    return Figures(
        better=verdicts["better"] / duels,
        not_better=verdicts["not better"] / duels,
        mean_matches=fmean(test.points.total() for test in tests),
        fixed_sample=quality(fixed_sample_lead, tests, case.lead),
        stagewise=quality(Sprt.lead, tests, case.lead),
    )


CASES = {
    "2 seats": [Case(lead) for lead in (-100, 0, 10, 20, 40, 200, 540)],
    "5 seats": [Case(lead, seats=5) for lead in (0, 10, 20, 540)],
    "90% ties": [Case(lead, ties=0.9) for lead in (0, 20)],
    "alpha 1%, beta 20%": [Case(lead, alpha=0.01, beta=0.2) for lead in (0, 20)],
    "cut at 1,000 matches": [Case(10, max_matches=1000)],
    "cut at 7 matches": [Case(200, max_matches=7)],
    "elo1 200": [Case(lead, elo1=200) for lead in (0, 200)],
}


def main() -> None:
    print(f"{DUELS:,} simulated duels a row, with the default settings unless the row names others.")
    print("For each interval: how often it holds the true lead, and its median width in Elo.\n")
    print(f"{'':20}  true lead  better  not better  mean matches  fixed-sample    the duel's")
    for label, cases in CASES.items():
        for case in cases:
            figures = simulate(case, DUELS)
            verdicts = f"{figures.better:6.1%}  {figures.not_better:10.1%}  {figures.mean_matches:12,.0f}"
            intervals = "  ".join(
                f"{each.coverage:6.1%} {each.median_width:5.0f}" for each in (figures.fixed_sample, figures.stagewise)
            )
            print(f"{label:20}  {case.lead:9}  {verdicts}  {intervals}", flush=True)


if __name__ == "__main__":
    main()
