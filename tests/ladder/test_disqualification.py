import random
from collections import Counter

import pytest

from ladder.tournaments import FORMATS, WHOLE, Disqualification, NotAllowed, Plan, Tournament


def begin(form, bots, players=2, rounds=3, fewest_seats=2):
    return Tournament(Plan("cup", form, tuple(bots), players, 1, rounds, fewest_seats), {})


def play(tournament, matches=None):
    """The earlier letter always finishes above."""
    while not tournament.over and len(tournament.played) != matches:
        label, seats = tournament.due()[0]
        tournament.record(label, tuple((bot, 1 + sorted(seats).index(bot)) for bot in seats))
    return tournament


def pairings(tournament):
    return [([tuple(table.bots) for table in each.tables], list(each.byes)) for each in tournament.rounds]


def points(tournament):
    return {bot: tournament.total().points[bot] / WHOLE for bot in tournament.places()}


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("form", FORMATS)
def test_any_disqualifications_at_any_moments_leave_a_sound_tournament(form, players):
    dice = random.Random(players)
    for _ in range(25):
        count = dice.randint(players, 8 if form in FORMATS[:2] else 14)
        fewest = dice.randint(2, players)
        tournament = begin(form, "abcdefghijklmn"[:count], players, 2, fewest)
        results = {}
        decisions = []
        while not tournament.over or dice.random() < 0.3:
            candidates = [bot for bot in tournament.places() if (form, bot) != ("gauntlet", "a")]
            if len(candidates) > 1 and (tournament.over or dice.random() < 0.08):
                before = pairings(tournament)
                was_over = tournament.over
                decisions.append(Disqualification(dice.choice(candidates), "why", len(results)))
                tournament.disqualify(decisions[-1].bot, "why")
                for (tables, byes), (tables_after, byes_after) in zip(before, pairings(tournament), strict=False):
                    assert (tables_after[: len(tables)], byes_after) == (tables, byes)
                assert tournament.over or not was_over
            elif not tournament.over:
                label, seats = dice.choice(tournament.due())
                assert label not in results
                assert fewest <= len(seats) <= players
                assert not set(seats) & set(tournament.rulings)
                results[label] = tuple((bot, dice.randint(1, 3)) for bot in seats)
                tournament.record(label, results[label])
        assert sorted([*tournament.places(), *tournament.rulings]) == list(tournament.plan.bots)
        again = Tournament(tournament.plan, results, decisions)
        assert (again.measures(), again.rulings) == (tournament.measures(), tournament.rulings)
        assert pairings(again) == pairings(tournament)


@pytest.mark.parametrize("moment", [0, 7, None])
@pytest.mark.parametrize("form", ["round_robin", "gauntlet"])
def test_a_league_ends_as_if_the_bot_had_never_entered(form, moment):
    tournament = play(begin(form, "cabde", 3), moment)
    tournament.disqualify("a", "why")
    assert points(play(tournament)) == points(play(begin(form, "cbde", 3)))


def test_a_league_of_one_table_plays_short_unless_it_is_over():
    running = play(begin("round_robin", "cba", 3), 2)
    assert running.disqualify("a", "why").struck_matches == 2
    assert points(play(running)) == {"b": 2, "c": 0}
    over = play(begin("round_robin", "cba", 3))
    over.disqualify("a", "why")
    assert (over.over, over.places()) == (True, ["b", "c"])


def test_in_a_swiss_its_rivals_win_every_match_against_it():
    tournament = play(begin("swiss", "abcd", rounds=2), 5)
    assert pairings(tournament) == [([("a", "b"), ("c", "d")], []), ([("a", "c"), ("b", "d")], [])]
    tournament.disqualify("a", "why")
    assert points(play(tournament)) == {"b": 4, "c": 4, "d": 0}


def test_a_short_table_in_a_swiss_is_worth_as_much_as_a_full_one():
    tournament = play(begin("swiss", "abcdefgh", 4, rounds=1), 1)
    tournament.disqualify("d", "why")
    assert Counter(len(seats) for _, seats in tournament.due()) == {3: 3, 4: 4}
    scores = points(play(tournament))
    assert [scores[bot] for bot in "abc"] == [scores[bot] for bot in "efg"]


def test_in_a_knockout_its_rival_goes_through_and_those_it_beat_stay_out():
    tournament = play(begin("knockout", "abcdefgh"), 9)
    tournament.disqualify("a", "why")
    assert pairings(play(tournament))[-1] == ([("b", "d")], [])
    assert tournament.places() == list("bdcefgh")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_a_knockout_never_seats_fewer_than_the_game_needs(players):
    for fewest in range(2, players + 1):
        for count in range(players, 60):
            tournament = play(begin("knockout", [f"{number:02}" for number in range(count)], players, 1, fewest))
            tables = [table for each in tournament.rounds for table in each.tables]
            assert all(fewest <= len(table.bots) <= players and table.played for table in tables)
            assert all(0 < len(table.through) < len(table.bots) for table in tables)
            assert tournament.places()[0] == "00"


def test_what_cannot_be_disqualified():
    tournament = begin("gauntlet", "abc")
    tournament.disqualify("b", "why")
    for bot, reason, problem in (
        ("z", "why", "not in the tournament"),
        ("b", "why", "already"),
        ("a", "why", "challenger"),
        ("c", " ", "reason"),
        ("c", "two\nlines", "reason"),
        ("c", "x" * 201, "reason"),
    ):
        with pytest.raises(NotAllowed, match=problem):
            tournament.disqualify(bot, reason)
    tournament.disqualify("c", "why")
    with pytest.raises(NotAllowed, match="last bot"):
        tournament.disqualify("a", "why")
