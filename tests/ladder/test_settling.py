import random
from collections import Counter

import pytest

from benchmarks.simulation import Ours
from ladder.store import Freeze


def frozen(truth, freeze, seats=2, seed=1):
    ladder = Ours(seats, random.Random(seed))
    for bot, elo in truth.items():
        ladder.add(bot, elo)
    ladder.freeze(freeze)
    return ladder.settlement, Counter({each.bot: each.matches for each in ladder.settlement.standings})


TWINS_IN_SECOND_PLACE = {"best": 500, "twin 1": 250, "twin 2": 250, "fourth": 0, "last": -250}


@pytest.mark.parametrize("seats", [2, 3])
def test_the_budget_goes_to_the_close_places_and_they_are_named(seats):
    settlement, matches = frozen(TWINS_IN_SECOND_PLACE, Freeze(200, 800), seats)
    [call] = settlement.close_calls()
    assert (call.first_place, call.last_place, sorted(call.bots)) == (2, 3, ["twin 1", "twin 2"])
    assert min(matches["twin 1"], matches["twin 2"]) >= 800
    assert 200 <= matches["last"] < 500


@pytest.mark.parametrize(("cut", "is_close"), [(1, False), (2, True), (3, False), (5, False), (9, False)])
def test_a_cut_cares_only_for_who_is_in(cut, is_close):
    settlement, matches = frozen(TWINS_IN_SECOND_PLACE, Freeze(200, 800, cut))
    assert bool(settlement.close_calls()) == is_close
    assert (max(matches.values()) >= 800) == is_close


def test_too_few_matches_for_a_place_are_topped_up():
    settlement, matches = frozen({"perfect": 9000, "a": 0, "b": 100, "hopeless": -9000}, Freeze(5, 5))
    assert settlement.places == 4
    assert min(matches.values()) >= 30


@pytest.mark.slow
def test_equal_bots_are_seldom_called_apart_though_they_are_looked_at_several_times():
    settled = [not frozen({"a": 0, "b": 0}, Freeze(40, 160), seed=seed)[0].close_calls() for seed in range(100)]
    assert sum(settled) <= 5
