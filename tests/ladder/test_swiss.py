import hashlib
import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from ladder.tournaments import swiss
from tests.ladder.test_tournaments import played_out, tables_of


def rematches(tables, met):
    return sum(met[pair] for table in tables for pair in combinations(table, 2))


def every_seating(bots, size):
    """In order of preference."""
    if not bots:
        yield []
        return
    for companions in combinations(bots[1:], size - 1):
        for others in every_seating([bot for bot in bots[1:] if bot not in companions], size):
            yield [[bots[0], *companions], *others]


def by_brute_force(order, size, met, rested):
    lowest_first = order[::-1]
    usual = sorted(lowest_first, key=lambda bot: rested[bot])[: len(order) % size]
    allowed = [bot for bot in order[::-1] if bot in usual or order.index(bot) >= len(order) / 2]
    seatings = (
        tables
        for byes in combinations(allowed, len(usual))
        if sorted(rested[bot] for bot in byes) == sorted(rested[bot] for bot in usual)
        for tables in every_seating([bot for bot in order if bot not in byes], size)
    )
    return min(seatings, key=lambda tables: rematches(tables, met))


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_the_seating_is_the_most_preferred_of_those_with_fewest_rematches(size):
    dice = random.Random(size)
    for count in range(size, 11 if size == 2 else 13):
        order = [f"{number:02}" for number in range(count)]
        met = Counter()
        rested = Counter()
        for _ in range(count + 1 if size == 2 else 5):
            dice.shuffle(order)
            seating = swiss.seat(order, size, met, rested)
            assert seating.tables == by_brute_force(order, size, met, rested)
            met.update(pair for table in seating.tables for pair in permutations(table, 2))
            rested.update(seating.byes)


@pytest.mark.parametrize(("count", "size", "rounds"), [(24, 4, 5), (41, 2, 35), (60, 5, 6), (512, 2, 9), (512, 6, 9)])
def test_a_large_field_finds_a_seating_without_rematches_that_is_known_to_exist(count, size, rounds):
    dice = random.Random(count)
    order = [f"{number:03}" for number in range(count)]
    hidden = dice.sample(order[: count - count % size], count - count % size)
    spared = {pair for at in range(0, len(hidden), size) for pair in permutations(hidden[at : at + size], 2)}
    met = Counter()
    for _ in range(rounds - 1):
        earlier = dice.sample(order, count)
        for at in range(0, count, size):
            met.update(pair for pair in permutations(earlier[at : at + size], 2) if pair not in spared)
    seating = swiss.seat(order, size, met, Counter())
    assert rematches(seating.tables, met) == 0
    assert sorted([*seating.byes, *(bot for table in seating.tables for bot in table)]) == order


@pytest.mark.parametrize("seed", range(10))
def test_sixteen_bots_at_four_seats_play_four_rounds_without_a_rematch(seed):
    dice = random.Random(seed)
    rounds = tables_of(played_out("swiss", 16, 4, lambda _: dice.random(), 4))
    pairs = [pair for tables in rounds for table in tables for pair in combinations(sorted(table.split()), 2)]
    assert len(set(pairs)) == len(pairs) == 96


def test_a_bye_moves_to_avoid_a_rematch_but_not_to_a_leader():
    met = Counter(permutations("abc", 2))
    assert swiss.seat(list("abcde"), 2, met, Counter()).byes == ["e"]
    met = Counter(pair for rival in "abc" for pair in permutations((rival, "d")))
    assert swiss.seat(list("abcde"), 2, met, Counter()) == ([["a", "b"], ["c", "e"]], ["d"])


@pytest.mark.slow
def test_the_seatings_of_this_version_never_change():
    """Proofs depend on them. The crowded fields use up the steps of every search."""
    seatings = []
    for count, size, rounds in ((16, 4, 5), (23, 5, 4), (30, 4, 7), (21, 2, 21)):
        dice = random.Random(count)
        seatings.append(tables_of(played_out("swiss", count, size, lambda _, dice=dice: dice.random(), rounds)))
    assert hashlib.sha256(repr(seatings).encode()).hexdigest()[:16] == "95513f15190708c2"
