import subprocess
import sys

import pytest

from benchmarks.contradictions import CONTRADICTORY, SOUND, contradictions_in, share_reported
from ladder.ratings import Ratings


def wins(winner, loser, count):
    return [((winner, 1), (loser, 2))] * count


def found_in(finishes):
    return contradictions_in(Ratings(finishes).results())


@pytest.mark.parametrize("name", [name for name in SOUND if "100 bots" not in name])
def test_a_ladder_that_follows_the_model_is_seldom_reported(name):
    assert share_reported(SOUND[name], 100) <= 0.02


@pytest.mark.parametrize("name", CONTRADICTORY)
def test_a_contradiction_is_mostly_found(name):
    assert share_reported(CONTRADICTORY[name], 50) >= 0.6


def test_a_pair_is_told_by_the_bot_that_does_better_than_expected():
    finishes = wins("mine", "search", 180) + wins("search", "mine", 20)
    finishes += wins("search", "greedy", 150) + wins("greedy", "search", 50)
    finishes += wins("mine", "greedy", 130) + wins("greedy", "mine", 70)
    told = {(each.bot, each.rival): each for each in found_in(finishes).largest}
    assert {pair: (each.matches, each.score) for pair, each in told.items()} == {
        ("mine", "search"): (200, 0.9),
        ("search", "greedy"): (200, 0.75),
        ("greedy", "mine"): (200, 0.35),
    }
    assert all(each.expected < each.score for each in told.values())


def test_a_bot_in_several_seats_meets_its_rival_once_a_match():
    def circle(count):
        pairs = ["ab", "bc", "ca"] * count
        return [((winner, 1),) * 3 + ((loser, 2),) * 3 for winner, loser in pairs]

    assert found_in(circle(3)).total == 0
    assert [each.matches for each in found_in(circle(20)).largest] == [20] * 3


def test_a_small_gap_is_not_reported_however_sure():
    finishes = []
    for winner, loser in ("ab", "bc", "ca"):
        finishes += wins(winner, loser, 5300) + wins(loser, winner, 4700)
    assert found_in(finishes).total == 0


def test_a_large_ladder_counts_all_and_lists_the_largest():
    finishes = []
    for circle in range(110):
        for winner, loser in ("ab", "bc", "ca"):
            finishes += wins(f"{winner}{circle}", f"{loser}{circle}", 40)
    found = found_in(finishes)
    assert (found.total, len(found.largest)) == (330, 100)


def test_a_small_ladder_needs_no_scipy():
    script = (
        "import sys; from benchmarks.contradictions import SOUND, share_reported;"
        "share_reported(SOUND['2 and 5 seats mixed'], 1); sys.exit('scipy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
