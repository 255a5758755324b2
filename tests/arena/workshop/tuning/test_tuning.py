"""The search and its statistics, with seeded dice in place of matches."""

import numpy as np
import pytest
from scipy.optimize import check_grad

from arena.programs.parameters import Parameter
from arena.workshop.tuning.gain import difference, lead_from
from arena.workshop.tuning.schedule import schedule_for
from arena.workshop.tuning.surface import Surface
from arena.workshop.tuning.tuning import History, Tuning
from ladder.likelihood import ELO_LIMIT, score_for

PARAMETERS = [Parameter("risk", 0.0, 1.0, 0.1), Parameter("depth", 1, 9, 2), Parameter("idle", -5.0, 5.0, 1.0)]


def strength(values):
    """In Elo. It is highest at a risk of 0.7 and a depth of 6."""
    return -600 * (values["risk"] - 0.7) ** 2 - 8 * (values["depth"] - 6) ** 2


def tuned(points_for, matches, sides=1):
    tuning = Tuning(PARAMETERS, schedule_for(matches, 2, sides), sides, "seed", History())
    for fixtures in tuning.rounds():
        tuning.history.points += [points_for(fixture) for fixture in fixtures]
    return tuning


@pytest.mark.slow
def test_it_finds_a_known_optimum_and_measures_its_gain():
    random = np.random.default_rng(1)
    tuning = tuned(lambda each: float(random.random() < score_for(strength(each.values) + 100)), 12_000, sides=2)
    winner = tuning.history.winner
    assert strength(winner) > -25
    assert (type(winner["depth"]), len(tuning.history.points)) == (int, tuning.schedule.matches)
    _, low, high = tuning.gain()
    # The margin keeps another version of Optuna from failing this by the 5% of bad luck that an interval allows.
    assert low - 25 < strength(winner) - strength(tuning.defaults) < high + 25
    assert high - low < 70


def test_luck_in_the_search_is_no_part_of_the_gain():
    search_matches = schedule_for(60, 2, 1).search_matches

    def points_for(fixture):
        return float(fixture.values["risk"] > 0.4) if fixture.number < search_matches else fixture.number % 2

    tuning = tuned(points_for, 60)
    elo, low, high = tuning.gain()
    assert tuning.history.winner["risk"] > 0.4
    assert low < elo == 0 < high


def test_the_defaults_stay_if_every_match_ends_alike():
    tuning = tuned(lambda _: 0.5, 40)
    assert (tuning.history.winner, tuning.gain()) == (tuning.defaults, (0, 0, 0))
    assert len(tuning.history.points) == tuning.schedule.search_matches


@pytest.mark.slow
@pytest.mark.parametrize(("matches", "score"), [(8, 0.5), (300, 0.5), (100, 0.03)])
def test_equal_bots_are_seldom_said_to_differ(matches, score):
    random = np.random.default_rng(2)

    def lead():
        return lead_from((random.random(matches) < score).astype(float).tolist())

    gains = [difference(lead(), lead()) for _ in range(150)]
    assert sum(gain.low > 0 for gain in gains) <= 7
    assert sum(gain.high < 0 for gain in gains) <= 7


def test_an_interval_agrees_with_the_textbook_and_a_perfect_record_has_no_upper_end():
    # The standard error of the log odds is the root of 1/600 + 1/400.
    assert lead_from([1.0] * 600 + [0.0] * 400) == pytest.approx((70.4, 48.5, 92.4), abs=0.5)
    perfect = lead_from([1.0] * 20)
    assert 0 < perfect.low < perfect.elo < perfect.high == ELO_LIMIT
    assert difference(perfect, lead_from([1.0, 0.0] * 10)).high == ELO_LIMIT


@pytest.mark.parametrize("turn", [1, 2, 5, 18])
@pytest.mark.parametrize("turns", [10, 11, 333, 50_000])
def test_a_schedule_keeps_to_its_budget_in_whole_turns(turn, turns):
    schedule = schedule_for(turns * turn + turn // 2, turn, sides=2)
    assert (turns - 2) * turn < schedule.matches <= turns * turn
    assert schedule.matches_per_trial % turn == schedule.confirming_matches % (2 * turn) == 0
    assert 7 <= schedule.trials <= 160
    assert schedule.confirming_matches >= schedule.matches / 5


def test_the_gradient_of_the_surfaces_fit_is_right():
    random = np.random.default_rng(3)
    surface = Surface(random.random((20, 3)), random.random(20), noise=0.01)
    logs = random.normal(-1, 0.5, 5)
    assert check_grad(lambda at: surface._misfit(at)[0], lambda at: surface._misfit(at)[1], logs) < 1e-3
