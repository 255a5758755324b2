"""Quick seeded forms of `benchmarks/contest.py` and `benchmarks/matchmaking.py`."""

from statistics import fmean

import pytest

from benchmarks import contest
from benchmarks.contest import simulate
from benchmarks.matchmaking import matches_to_place, newcomer_errors
from benchmarks.simulation import AtRandom, Ours

pytestmark = pytest.mark.slow


def coverages(*all_findings):
    """Without an anchor and with one, each for all bots and for newcomers alone."""
    return [
        fmean(holds for findings in all_findings for holds in getattr(getattr(findings, scale), bots))
        for scale in ("plain", "anchored")
        for bots in ("everyone", "newcomers")
    ]


def test_a_rush_gets_honest_intervals_and_displaces_no_clearly_better_bot():
    found = [simulate(rush, Ours, seats, 3) for rush in (contest.rush, contest.equal_rush) for seats in (2, 4)]
    assert all(0.93 <= share <= 0.97 for share in coverages(*found)), coverages(*found)
    assert [findings.displaced for findings in found] == [[False] * 24] * 4


def test_versions_that_keep_improving_get_honest_intervals():
    shares = coverages(*(simulate(contest.improving, Ours, seats, 8) for seats in (2, 4)))
    assert all(0.93 <= share <= 0.97 for share in shares), shares


def test_a_freeze_takes_away_what_resending_gained():
    findings = simulate(contest.resending, Ours, 4, 12)
    assert fmean(findings.gains_before) > 60
    assert fmean(findings.gains_after) < 10


@pytest.mark.parametrize("seats", [2, 4])
def test_a_slow_bot_leaves_the_others_most_of_their_pace(seats):
    assert 0.7 <= min(simulate(contest.slow_bot, Ours, seats, 2).paces) < 0.9
    assert max(simulate(contest.slow_bot, AtRandom, seats, 1).paces) < 0.1


def test_a_lone_newcomer_is_placed_in_under_half_the_matches_of_random_pairing():
    ours, at_random = (matches_to_place(newcomer_errors(method, 0, 50, 6000)) for method in (Ours, AtRandom))
    assert ours < at_random / 2
