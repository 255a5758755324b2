import random
from collections import Counter
from itertools import combinations

import pytest

from ladder.tournaments import FORMATS, WHOLE, Plan, Tournament


def played_out(form, count, players, rank_of=None, rounds=3):
    """By default, the better seed always finishes above."""
    plan, results = Plan("cup", form, tuple(f"{number:02}" for number in range(count)), players, 2, rounds), {}
    while due := (tournament := Tournament(plan, results)).due():
        for label, seats in due:
            merits = {bot: rank_of(bot) if rank_of else bot for bot in seats}
            results[label] = tuple((bot, 1 + sum(other < merits[bot] for other in merits.values())) for bot in seats)
    assert len(results) <= plan.most_matches()
    return tournament


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("form", FORMATS)
def test_every_size_of_field_finishes_with_balanced_seats(form, players):
    dice = random.Random(1)
    for count in range(players, 10 if form in FORMATS[:2] else 30):
        assert played_out(form, count, players).places()[0] == "00"
        tournament = played_out(form, count, players, lambda _: dice.randrange(3))
        assert tournament.over
        assert sorted(tournament.places()) == list(tournament.plan.bots)
        for each in tournament.rounds:
            for table in each.tables:
                seatings = Counter((bot, seat) for fixture in table.fixtures for seat, bot in enumerate(fixture.seats))
                assert 2 <= len(set(table.bots)) == len(table.bots) <= players
                assert (set(seatings.values()), len(seatings)) == ({2}, len(table.bots) ** 2)
            there = [*each.byes, *(bot for table in each.tables for bot in table.bots)]
            assert form in FORMATS[:2] or len(there) == len(set(there))


def tables_of(tournament):
    return [[" ".join(table.bots) for table in each.tables] for each in tournament.rounds]


def test_round_robin_and_gauntlet_tables():
    assert tables_of(played_out("round_robin", 4, 3)) == [["00 01 02", "00 01 03", "00 02 03", "01 02 03"]]
    assert tables_of(played_out("gauntlet", 4, 2)) == [["00 01", "00 02", "00 03"]]


def test_a_knockout_gives_byes_to_the_top_and_pairs_best_with_worst():
    tournament = played_out("knockout", 6, 2)
    assert tables_of(tournament) == [["02 05", "03 04"], ["00 03", "01 02"], ["00 01"]]
    assert (tournament.rounds[0].byes, tournament.places()[:2]) == (["00", "01"], ["00", "01"])
    assert tables_of(played_out("knockout", 8, 4)) == [["00 03 04 07", "01 02 05 06"], ["00 01 02 03"]]


@pytest.mark.parametrize("count", [7, 8, 16, 21])
def test_a_swiss_avoids_rematches_and_second_byes(count):
    dice = random.Random(count)
    tournament = played_out("swiss", count, 2, lambda _: dice.random(), rounds=4)
    meetings = Counter(
        frozenset(pair) for each in tournament.rounds for table in each.tables for pair in combinations(table.bots, 2)
    )
    byes = Counter(bot for each in tournament.rounds for bot in each.byes)
    assert (max(meetings.values()), sorted(byes.values())) == (1, [1] * 4 * (count % 2))
    assert tournament.total().points.total() == count * 4 * 2 * WHOLE


def test_ties_go_to_the_head_to_head_and_last_to_the_seeding():
    assert played_out("round_robin", 3, 2, lambda _: 0).places() == ["00", "01", "02"]
    plan, beats = Plan("cup", "round_robin", tuple("abcd"), 2, 1, 1), {"ba", "ac", "ad", "bc", "db", "cd"}
    results = {
        label: tuple((bot, 1 + ("".join(seats[:: 1 - 2 * seat]) not in beats)) for seat, bot in enumerate(seats))
        for label, seats in Tournament(plan, {}).due()
    }
    assert Tournament(plan, results).places() == list("bacd")
