import heapq
import random
from collections import Counter
from itertools import count

import pytest

from ladder.matchmaking import Matchmaker
from ladder.time_shares import Timing

QUICK = dict.fromkeys("abcde", 0.01)


def play(seconds, matches, jobs=1, sizes=(2,), owners=None, matchmaker=None):
    """On a virtual clock. Returns each bot's share of the machine's time, and its matches."""
    matchmaker = matchmaker or Matchmaker(sizes, random.Random(1))
    matchmaker.set_pool(list(seconds), owners)
    now, in_play, order, used, played = 0, [], count(), Counter(), Counter()
    for _ in range(matches):
        while len(in_play) < jobs:
            table = matchmaker.pair()
            heapq.heappush(in_play, (now + sum(seconds[bot] for bot in table), next(order), table))
        now, _, table = heapq.heappop(in_play)
        seats = [seconds[bot] for bot in table]
        matchmaker.record(tuple((bot, 1) for bot in table), Timing(sum(seats), seats))
        used.update(dict(zip(table, seats, strict=True)))
        played.update(table)
    return {bot: used[bot] / used.total() for bot in seconds}, played


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2, 16])
def test_a_slow_bot_gets_a_fifth_of_the_machine_with_any_number_of_jobs(jobs):
    shares, _ = play({**QUICK, "slow": 1.0}, 5000, jobs)
    assert 0.15 < shares["slow"] < 0.25


@pytest.mark.slow
def test_slow_bots_of_different_speeds_get_like_time():
    shares, played = play({**QUICK, "slow": 0.2, "slower": 2.0}, 5000)
    assert shares["slow"] == pytest.approx(shares["slower"], rel=0.25)
    assert played["slow"] > 8 * played["slower"]


def test_where_most_bots_think_all_get_like_matches():
    _, played = play({"instant": 0.001, "a": 3.0, "b": 2.0, "c": 4.0}, 1000)
    assert max(played.values()) < 1.2 * min(played.values())


def test_a_bot_of_unknown_speed_sits_at_one_table_at_a_time():
    matchmaker = Matchmaker([2], random.Random(1))
    play(QUICK, 300, matchmaker=matchmaker)
    matchmaker.set_pool([*QUICK, "new"])
    assert ["new" in matchmaker.pair() for _ in range(8)] == [True] + [False] * 7


def test_a_table_that_needs_the_slow_bot_does_not_wait_for_it():
    _, played = play({"a": 0.01, "b": 0.01, "slow": 5.0}, 50, owners={"a": "Ann", "b": "Ann"})
    assert played["slow"] == 50


@pytest.mark.slow
def test_the_largest_table_is_played_only_when_the_slow_bot_has_rested():
    shares, _ = play({**QUICK, "slow": 1.0}, 2000, sizes=(2, 6))
    assert shares["slow"] < 0.25


@pytest.mark.slow
def test_time_that_a_bot_had_to_play_is_not_held_against_it_later():
    matchmaker = Matchmaker([2], random.Random(1))
    play({"a": 0.01, "slow": 1.0}, 500, matchmaker=matchmaker)
    assert play({**QUICK, "slow": 1.0}, 2000, matchmaker=matchmaker)[1]["slow"] >= 5
