import random
from statistics import fmean

import pytest

from benchmarks.ratings import finish
from ladder.ledger import Ledger
from ladder.ratings import Ratings
from ladder.store import Store, StoredReplay, StoredSeat

TRUTH = {name: 1300 + 100 * number for number, name in enumerate("abcde")}
DICE = random.Random(1)
FINISHES = [finish(DICE.sample(list(TRUTH), DICE.randint(2, 4)), TRUTH, DICE) for _ in range(200)]


@pytest.fixture(scope="module")
def ledger(tmp_path_factory):
    """Caught up in several goes, as it is while a ladder runs."""
    ledger = Ledger()
    with Store(tmp_path_factory.mktemp("ledger") / "db", create_for="game") as store:
        for name in (*TRUTH, "idle"):
            ledger.catch_up(store)
            ledger.entries()
            store.add_bot(name, "snapshot")
        for number, seats in enumerate(FINISHES, 1):
            stored = [StoredSeat(bot, rank, "crash" if (bot, number % 50) == ("a", 0) else None) for bot, rank in seats]
            store.add_match(str(number), stored, "", StoredReplay(b"", "", ""))
            if number % 40 == 0:
                ledger.catch_up(store)
                ledger.entries()
    return ledger


def test_its_standings_are_those_of_the_plain_ratings(ledger):
    for entry, standing in zip(ledger.entries(), Ratings(FINISHES).standings(["idle"]), strict=True):
        assert vars(entry.standing) == pytest.approx(vars(standing), abs=0.011)


def test_splits_agree_with_counting_by_hand(ledger):
    meetings = [dict(seats) for seats in FINISHES if {"a", "c"} <= dict(seats).keys()]
    assert ("c", len(meetings), fmean(each["a"] < each["c"] for each in meetings)) in ledger.by_rival("a")
    first_seats = [seats for seats in FINISHES if seats[0][0] == "a"]
    assert ledger.by_seat("a")[0][:2] == ("seat 0", len(first_seats))
    pairs = [dict(seats)["a"] == 1 for seats in FINISHES if len(seats) == 2 and "a" in dict(seats)]
    assert ledger.by_size("a")[0] == ("2 seats", len(pairs), fmean(pairs))
    assert (ledger.by_size("idle"), ledger.curve("idle")) == ([], [])


def test_form_filters_and_curves(ledger):
    entries = {entry.standing.bot: entry for entry in ledger.entries()}
    own = [(number, dict(seats)) for number, seats in enumerate(FINISHES, 1) if "e" in dict(seats)]
    assert entries["e"].form == "".join({1: "W", len(ranks): "L"}.get(ranks["e"], "-") for _, ranks in own[-5:])
    assert ledger.find(["e"], "won", False) == [number for number, ranks in own[::-1] if ranks["e"] == 1]
    crashes = [number for number in (200, 150, 100, 50) if "a" in dict(FINISHES[number - 1])]
    assert (ledger.find(None, "any", True), entries["a"].forfeits) == (crashes, len(crashes))
    assert ledger.curve("e")[-1] == pytest.approx((200, entries["e"].standing.elo), abs=0.5)


@pytest.mark.parametrize(
    ("seats", "forms"),
    [
        ([("a", 1, None, False), ("b", 1, None, False)], "LL"),
        ([("a", 1, None, False), ("b", 2, "crash", False)], "LX"),
        ([("a", 1, None, True), ("b", 1, None, True)], "WW"),
        ([("a", 1, None, False), ("b", 2, None, False)], "WL"),
        ([("a", 1, "crash", None), ("b", 1, "crash", None)], "XX"),
        ([("a", 1, None, False)], "L"),
        ([("a", 1, None, True)], "W"),
    ],
)
def test_a_game_that_all_lose_is_nobodys_win(tmp_path, seats, forms):
    ledger = Ledger()
    with Store(tmp_path / "db", create_for="game") as store:
        for name in "ab":
            store.add_bot(name, "snapshot")
        stored = [StoredSeat(bot, rank, fault, succeeded=held) for bot, rank, fault, held in seats]
        store.add_match("match", stored, "", StoredReplay(b"", "", ""))
        ledger.catch_up(store)
    assert "".join(entry.form for entry in sorted(ledger.entries(), key=lambda each: each.standing.bot)) == forms
    assert bool(ledger.find(["a"], "won", False)) == (forms[0] == "W")
