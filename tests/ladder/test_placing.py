import random

import pytest

from benchmarks.ratings import finish
from ladder import bradley_terry
from ladder.fitting import Fitted, frozen_standings
from ladder.ratings import Ratings
from ladder.store import Anchor


def record(first, second, wins, losses):
    return [((first, 1), (second, 2))] * wins + [((first, 2), (second, 1))] * losses


def table(finishes, also=(), anchor=None):
    return {each.bot: each for each in Ratings(finishes).standings(also, anchor)}


def placed(finishes, also=()):
    return [bot for bot, each in table(finishes, also).items() if not each.provisional]


SETTLED = record("a", "b", 300, 200) + record("b", "c", 300, 200)


def test_no_match_and_one_win_take_no_place_and_come_last():
    standings = table(SETTLED + record("person", "a", 1, 0), also=["idle"])
    assert [(bot, each.provisional) for bot, each in standings.items()] == [
        ("a", False),
        ("b", False),
        ("c", False),
        ("person", True),
        ("idle", True),
    ]
    assert standings["person"].elo > standings["a"].elo


@pytest.mark.parametrize(
    ("wins", "losses", "is_placed"), [(13, 13, False), (20, 20, True), (38, 2, False), (99, 0, False), (100, 0, True)]
)
def test_a_newcomer_needs_enough_even_matches_or_many_one_sided_ones(wins, losses, is_placed):
    assert ("new" in placed(SETTLED + record("new", "b", wins, losses))) == is_placed


def test_a_chain_of_perfect_records_is_placed():
    assert placed(record("a", "b", 100, 0) + record("b", "c", 100, 0)) == ["a", "b", "c"]


@pytest.mark.parametrize("link", [0, 2])
def test_a_crowd_that_met_only_itself_takes_no_place_from_the_settled(link):
    dice, crowd = random.Random(1), {f"new {number}": 0 for number in range(78)}
    among_themselves = [finish(dice.sample(list(crowd), 2), crowd, dice) for _ in range(2000)]
    settled = SETTLED * 3
    assert placed(settled + among_themselves + record("new 0", "a", link, link)) == ["a", "b", "c"]


def test_an_anchor_adds_its_own_doubt_and_changes_no_place():
    finishes = SETTLED + record("anchor", "b", 20, 20)
    free, anchored = table(finishes), table(finishes, anchor=Anchor("anchor", 1000))
    assert (anchored["anchor"].low, anchored["anchor"].high) == (1000, 1000)
    # 40 even games give a lead a standard error of 347 / sqrt(40) Elo, however well the rival is known.
    assert anchored["b"].high - anchored["b"].elo == pytest.approx(1.96 * 347.4 / 40**0.5, rel=0.02)
    assert [(bot, each.provisional, each.doubt) for bot, each in anchored.items()] == [
        (bot, each.provisional, each.doubt) for bot, each in free.items()
    ]


def test_a_large_pool_gets_nearly_the_exact_anchored_intervals_and_places(monkeypatch):
    dice = random.Random(1)
    truth = {f"bot {number}": dice.gauss(1500, 200) for number in range(320)}
    finishes = [finish(dice.sample(list(truth), 2), truth, dice) for _ in range(9000)]
    nearly = table(finishes, anchor=Anchor("bot 0", 1000))
    monkeypatch.setattr(bradley_terry, "DENSE_BOTS", 1000)
    for bot, exact in table(finishes, anchor=Anchor("bot 0", 1000)).items():
        assert nearly[bot].high - nearly[bot].low == pytest.approx(exact.high - exact.low, rel=0.1)
        assert nearly[bot].doubt == pytest.approx(exact.doubt, rel=0.05)


def test_bots_that_play_alone_are_placed_by_their_matches_and_measured_from_the_anchor():
    ratings = Ratings()
    for bot, held, matches in (("few", 9, 10), ("many", 700, 1000), ("anchor", 20, 40)):
        for number in range(matches):
            ratings.add([((bot, 1),)])
            ratings.add_outcome(bot, number < held)
    many, anchor, few = ratings.standings(anchor=Anchor("anchor", 1000))
    assert [(each.bot, each.provisional) for each in (many, anchor, few)] == [
        ("many", False),
        ("anchor", False),
        ("few", True),
    ]
    assert (anchor.low, anchor.high) == (1000, 1000)
    assert many.high - many.elo > 100


@pytest.mark.parametrize("anchor", [None, Anchor("a", 1000), Anchor("retired", 1000)])
def test_a_frozen_table_forgets_earlier_luck(anchor):
    earlier = record("lucky", "a", 45, 5) + record("retired", "a", 50, 50)
    fresh = record("lucky", "a", 100, 100)
    whole = Ratings(earlier + fresh).standings(anchor=anchor)
    frozen = {each.bot: each for each in frozen_standings(Fitted(Ratings(fresh).results()), whole, anchor)}
    assert frozen["lucky"].elo == frozen["a"].elo
    assert [(bot, each.provisional, each.matches) for bot, each in frozen.items()] == [
        ("a", False, 350),
        ("lucky", False, 250),
        ("retired", True, 100),
    ]
    assert frozen[anchor.bot if anchor else "a"].elo == (1000 if anchor else 1500)
