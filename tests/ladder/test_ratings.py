import math
import random
from statistics import fmean

import choix
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ratings import finish, simulate
from ladder import bradley_terry
from ladder.matchmaking import Matchmaker
from ladder.ratings import Ratings


def win(winner, loser):
    return (winner, 1), (loser, 2)


def rate(finishes, also=()):
    return {each.bot: each for each in Ratings(finishes).standings(also)}


def width(standing):
    return standing.high - standing.low


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 5])
def test_intervals_cover_the_truth_and_the_error_beats_running_elo(seats):
    coverage, error = simulate(seats, matches=1000, ladders=60)
    assert 0.92 <= coverage <= 0.98
    assert error < 0.8


def test_ratings_agree_with_choix():
    dice = random.Random(1)
    truth = {str(number): dice.gauss(1500, 150) for number in range(8)}
    finishes = [finish(dice.sample(list(truth), 2), truth, dice) for _ in range(3000)]
    pairs = [tuple(int(bot) for bot, _ in sorted(each, key=lambda seat: seat[1])) for each in finishes]
    theirs = choix.ilsr_pairwise(8, pairs)
    ours = rate(finishes)
    for number, strength in enumerate(theirs - theirs.mean()):
        assert ours[str(number)].elo == pytest.approx(1500 + strength * 400 / math.log(10), abs=0.5)


def test_four_hundred_elo_is_ten_to_one():
    ratings = rate([win("a", "b")] * 10_000 + [win("b", "a")] * 1000)
    assert (ratings["a"].elo, ratings["b"].elo) == pytest.approx((1700, 1300), abs=0.1)
    assert ratings["a"].matches == 11_000


FINISHES = st.lists(
    st.lists(st.tuples(st.sampled_from("abcdefg"), st.integers(1, 4)), min_size=1, max_size=5).map(tuple)
)


@pytest.mark.slow
@given(FINISHES, st.randoms())
def test_any_results_give_finite_centred_standings_in_any_order(finishes, dice):
    standings = Ratings(finishes).standings(["idle"])
    shuffled = [tuple(dice.sample(each, len(each))) for each in dice.sample(finishes, len(finishes))]
    assert Ratings(shuffled).standings(["idle"]) == standings
    assert all(math.isfinite(width(each)) and each.low < each.elo < each.high for each in standings)
    assert fmean(each.elo for each in standings) == pytest.approx(1500, abs=0.01)
    assert [each.elo for each in standings] == sorted((each.elo for each in standings), reverse=True)


@pytest.mark.parametrize("matches", [1, 20, 100_000])
def test_a_perfect_record_is_finite_and_wide(matches):
    best = rate([win("a", "b")] * matches)["a"]
    assert 1600 < best.elo < 3000
    assert width(best) > 500


def test_a_long_chain_of_perfect_records_keeps_its_order():
    names = [f"{number:02}" for number in range(30)]
    finishes = [win(*names[index : index + 2]) for index in range(29)] * 1000
    assert [each.bot for each in Ratings(finishes).standings()] == names


def test_all_ties_are_level_and_not_certain():
    tied = rate([(("a", 1), ("b", 1))] * 20)["a"]
    assert tied.elo == 1500
    assert width(tied) > 140


def test_one_match_settles_nothing():
    ratings = rate([tuple((bot, rank) for rank, bot in enumerate("abcde", 1))])
    assert ratings["a"].low < ratings["e"].high


def test_no_match_gives_the_prior():
    assert Ratings().standings() == []
    idle = rate([win("a", "b"), win("b", "a")] * 100, also=["idle"])["idle"]
    assert (idle.elo, idle.matches, idle.group) == (1500, 0, None)
    assert width(idle) > 3000


def test_unlinked_groups_say_so_however_much_they_play():
    apart = [win("a", "b"), win("b", "a"), win("b", "c"), win("c", "b"), win("x", "y"), win("y", "x")] * 1000
    ratings = rate(apart)
    assert {bot: each.group for bot, each in ratings.items()} == {"a": 1, "b": 1, "c": 1, "x": 2, "y": 2}
    assert min(map(width, ratings.values())) > 1500
    assert max(map(width, rate(apart + [win("a", "x"), win("x", "a")] * 1000).values())) < 60


def test_a_bot_in_two_seats_plays_one_match():
    assert rate([(("a", 1), ("a", 2), ("b", 3))])["a"].matches == 1


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 5])
def test_a_large_pool_gets_nearly_the_exact_intervals(monkeypatch, seats):
    dice = random.Random(1)
    truth = {f"bot {number}": dice.gauss(1500, 400) for number in range(350)}
    matchmaker, ratings = Matchmaker([seats], dice), Ratings()
    matchmaker.set_pool(list(truth))
    for _ in range(20_000 // seats):
        matchmaker.record(seen := finish(matchmaker.pair(), truth, dice))
        ratings.add([seen])
    nearly = sorted(ratings.standings(["unplayed"]), key=lambda each: each.bot)
    monkeypatch.setattr(bradley_terry, "DENSE_BOTS", 1000)
    exactly = sorted(ratings.standings(["unplayed"]), key=lambda each: each.bot)
    assert [each.elo for each in nearly] == pytest.approx([each.elo for each in exactly], abs=0.02)
    widths = [width(rough) / width(exact) for rough, exact in zip(nearly, exactly, strict=True)]
    assert fmean(0.95 < each < 1.05 for each in widths) >= 0.98
    assert 0.94 < min(widths) < max(widths) < 1.15
