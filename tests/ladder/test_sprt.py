"""The sequential test behind a duel keeps its error rates, and its interval holds the truth."""

import math
from collections import Counter

import numpy as np
import pytest

from benchmarks.sprt import Case, fixed_sample_lead, misfits, simulate
from ladder.likelihood import misfit
from ladder.sprt import ELO_LIMIT, Sprt, score_for
from ladder.stagewise import Walk


def sprt(points):
    return Sprt(0, 20, 0.05, 0.05, Counter(points))


def test_without_ties_it_is_walds_own_test():
    chance = score_for(20)
    test = sprt({1.0: 560, 0.0: 440})
    assert test.evidence() == pytest.approx(560 * math.log(2 * chance) + 440 * math.log(2 - 2 * chance))
    assert test.bounds == pytest.approx((-2.944, 2.944), abs=0.001)
    assert fixed_sample_lead(test) == pytest.approx((41.9, 20.2, 63.6), abs=0.1)


def test_with_ties_it_agrees_with_the_normal_approximation():
    points = {1.0: 3200, 0.5: 3800, 0.0: 3000}
    variance = sum(count * (value - 0.51) ** 2 for value, count in points.items()) / 10_000
    expected = 10_000 * (score_for(20) - 0.5) * (2 * 0.51 - 0.5 - score_for(20)) / (2 * variance)
    assert sprt(points).evidence() == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(("value", "verdict"), [(1.0, "better"), (0.5, "not better"), (0.0, "not better")])
def test_an_unbroken_record_ends_with_finite_figures(value, verdict):
    assert (sprt({value: 10}).verdict(), sprt({value: 60}).verdict()) == (None, verdict)
    elo, low, high = sprt({value: 60}).lead()
    assert -ELO_LIMIT <= low < elo < high <= ELO_LIMIT


def test_no_match_says_nothing():
    assert (sprt({}).verdict(), sprt({}).lead()) == (None, pytest.approx((0, -ELO_LIMIT, ELO_LIMIT)))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 5])
def test_the_error_rates_are_the_stated_ones(seats):
    alpha = simulate(Case(0, seats, elo1=80), duels=250).better
    beta = simulate(Case(80, seats, elo1=80), duels=250).not_better
    assert 0.02 < (alpha + beta) / 2 < 0.07


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    [
        Case(0, elo1=50),
        Case(50, seats=5, elo1=50),
        Case(25, ties=0.5, elo1=50),
        Case(40, elo1=50, alpha=0.01, beta=0.2),
        Case(25, elo1=50, max_matches=300),
        Case(540),
        Case(200, max_matches=7),
    ],
    ids=repr,
)
def test_the_interval_holds_the_truth_where_a_fixed_sample_one_does_not(case):
    figures = simulate(case, duels=1000)
    assert figures.fixed_sample.coverage < 0.94 <= figures.stagewise.coverage
    assert figures.stagewise.median_width < 1.25 * figures.fixed_sample.median_width


@pytest.mark.parametrize(("end", "duration"), [(3.05, 2), (-2.05, 9), (0.5, 5)])
def test_each_end_of_the_interval_leaves_one_walk_in_forty_beyond_it(end, duration):
    looks = 100
    steps = np.random.default_rng(1).normal(0, math.sqrt(duration / looks), (20_000, looks))
    for z, expected in zip(Walk(-2, 3, end, duration, looks).reach(), (0.025, 0.975), strict=True):
        paths = (steps + (end - z * math.sqrt(duration)) / looks).cumsum(axis=1)
        stopped = (paths <= -2) | (paths >= 3)
        stopped[:, -1] = True
        stops = stopped.argmax(axis=1)
        ends = paths[np.arange(len(paths)), stops]
        higher = np.where(stops < looks - 1, ends >= 3, ends >= end)
        assert higher.mean() == pytest.approx(expected, abs=0.004)


def test_far_from_a_verdict_the_interval_is_the_fixed_sample_one():
    test = Sprt(0, 1, 0.05, 0.05, Counter({1.0: 520, 0.0: 480}))
    assert test.lead() == pytest.approx(fixed_sample_lead(test), abs=0.5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("claims", [(0, 1e-300), (0, 20), (-1000, 1000), (999, 1000)])
@pytest.mark.parametrize("rates", [(1e-300, 0.499), (0.499, 0.499), (1e-9, 1e-9)])
def test_any_settings_give_an_interval_around_the_estimate(claims, rates):
    for points in ({1.0: 1}, {0.5: 3}, {0.0: 40}, {1.0: 9000, 0.25: 3, 0.0: 9000}):
        elo, low, high = Sprt(*claims, *rates, Counter(points)).lead()
        assert -ELO_LIMIT <= low <= elo <= high <= ELO_LIMIT
        assert low < high


@pytest.mark.parametrize("counts", [(30, 0, 0), (0, 30, 0), (4, 20, 9), (900, 0, 800)])
def test_the_simulation_weighs_evidence_as_a_duel_does(counts):
    values = (1.0, 0.5, 0.0)
    simulated = misfits(np.array(values), np.array(counts)[:, None], 20)
    assert simulated[0] == pytest.approx(misfit(dict(zip(values, counts, strict=True)), 20), abs=1e-4)
