"""The duel's real error rates, on simulated bots whose true lead sits exactly on a bound."""

import random
from statistics import fmean

from arena.series import points_of
from benchmarks.ratings import finish
from ladder.sprt import Sprt

ERROR_RATE = 0.05


def duel(test: Sprt, lead: float, seats: int, dice: random.Random) -> str:
    truth = {"new": lead, **{f"old {number}": 0.0 for number in range(1, seats)}}
    while not (verdict := test.verdict()):
        # As in a real duel, the test is read after each full turn of the seats.
        for _ in range(seats):
            test.points[points_of(0, [rank for _, rank in finish(list(truth), truth, dice)])] += 1
    return verdict


def simulate(seats: int, elo1: float, duels: int) -> tuple[float, float, float, float]:
    """The rates of a false "better" and a false "not better", the interval's coverage, and the mean matches."""
    dice = random.Random(f"{seats} {elo1}")
    errors, covered, matches = [], [], []
    for lead, wrong in ((0.0, "better"), (elo1, "not better")):
        tests = [Sprt(0, elo1, ERROR_RATE, ERROR_RATE) for _ in range(duels)]
        errors.append(fmean(duel(test, lead, seats, dice) == wrong for test in tests))
        covered += [low <= lead <= high for _, low, high in (test.lead() for test in tests)]
        matches += [test.points.total() for test in tests]
    return errors[0], errors[1], fmean(covered), fmean(matches)


def main() -> None:
    print(f"1,000 simulated duels at each bound, 0 and 20 Elo, with both error rates set to {ERROR_RATE:.0%}\n")
    print("seats  false better  false not better  interval coverage  mean matches")
    for seats in (2, 5):
        alpha, beta, coverage, matches = simulate(seats, 20, 1000)
        print(f"{seats:5}  {alpha:12.1%}  {beta:16.1%}  {coverage:17.1%}  {matches:12,.0f}", flush=True)


if __name__ == "__main__":
    main()
