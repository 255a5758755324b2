import random
from collections import Counter
from statistics import fmean

import pytest

from benchmarks.ratings import finish
from ladder.matchmaking import NEW_UNTIL, Matchmaker
from ladder.ratings import Ratings

LADDER = {f"bot {number}": 1000 + 70 * number for number in range(16)}


def run(matchmaker, truth, matches):
    dice, finishes = random.Random(2), []
    matchmaker.set_pool(list(truth))
    for _ in range(matches):
        finishes.append(finish(matchmaker.pair(), truth, dice))
        matchmaker.record(finishes[-1])
    return finishes


def appearances(finishes):
    return Counter(bot for seats in finishes for bot, _ in seats)


@pytest.mark.slow
def test_rivals_are_mostly_near_equals():
    finishes = run(Matchmaker([2], random.Random(1)), LADDER, 3000)[1000:]
    gaps = [abs(LADDER[first] - LADDER[second]) for (first, _), (second, _) in finishes]
    assert fmean(gap <= 210 for gap in gaps) > 0.55  # 35% at random.
    assert max(gaps) > 700


@pytest.mark.slow
def test_every_bot_gets_a_fair_share_even_beside_a_hopeless_one():
    truth = {**LADDER, "hopeless": -5000, "perfect": 9000}
    played = appearances(run(Matchmaker([2, 3], random.Random(1)), truth, 4000))
    average = fmean(played.values())
    assert all(0.5 * average < played[bot] < 1.5 * average for bot in truth)


@pytest.mark.slow
def test_tables_have_every_size_no_bot_twice_and_balanced_seats():
    finishes = run(Matchmaker([2, 3, 4, 5], random.Random(1)), LADDER, 3000)
    assert all(len({bot for bot, _ in seats}) == len(seats) for seats in finishes)
    assert all(650 < count < 850 for count in Counter(map(len, finishes)).values())
    seatings = Counter((bot, len(seats), seat) for seats in finishes for seat, (bot, _) in enumerate(seats))
    for bot in LADDER:
        for size in (2, 3, 4, 5):
            counts = [seatings[bot, size, seat] for seat in range(size)]
            assert max(counts) - min(counts) <= 5


def test_a_small_pool_gets_the_tables_that_it_can_fill():
    finishes = run(Matchmaker([2, 3, 4, 5], random.Random(1)), dict.fromkeys("abc", 1500), 50)
    assert set(map(len, finishes)) == {2, 3}


@pytest.mark.slow
def test_a_newcomer_goes_first_and_then_plays_more_than_its_share():
    matchmaker = Matchmaker([2], random.Random(1))
    run(matchmaker, LADDER, 3000)
    finishes = run(matchmaker, {**LADDER, "new": 1500}, 300)
    assert appearances(finishes[:NEW_UNTIL])["new"] == NEW_UNTIL
    assert appearances(finishes[NEW_UNTIL:]).most_common(1)[0][0] == "new"


def test_a_history_in_two_parts_is_linked_at_once():
    history = [(("a", 1), ("b", 2)), (("b", 1), ("a", 2)), (("x", 1), ("y", 2)), (("y", 1), ("x", 2))] * 50
    for seed in range(20):
        matchmaker = Matchmaker([2], random.Random(seed))
        matchmaker.adopt(Ratings(history).standings())
        linked = history + run(matchmaker, dict.fromkeys("abxy", 1500), 1)
        assert {each.group for each in Ratings(linked).standings()} == {1}


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_in_a_rush_at_least_half_of_each_table_is_placed(seats):
    matchmaker = Matchmaker([seats], random.Random(1))
    matchmaker.adopt(Ratings(run(matchmaker, LADDER, 1500)).standings())
    crowd = {f"new {number}": 1200 for number in range(50)}
    finishes = run(matchmaker, {**LADDER, **crowd}, 300)
    assert {sum(bot in crowd for bot, _ in seats) for seats in finishes} <= {*range(seats // 2 + 1)}
    assert min(appearances(finishes)[bot] for bot in crowd) >= 6
