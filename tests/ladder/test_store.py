import sqlite3
from contextlib import closing

import pytest

from ladder import schema
from ladder import store as store_module
from ladder.database import StoreError
from ladder.store import NameTaken, Store, StoredReplay, StoredSeat

REPLAY = StoredReplay(b"moves", "digest", "rules")
BOBBY = "x'); DROP TABLE bots; --"


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "a #1?%20.sqlite", create_for="game") as store:
        store.add_bot("a", "snapshot")
        store.add_bot(BOBBY, "snapshot")
        yield store


def test_matches_come_back_whole_and_in_order_across_pages(store, monkeypatch):
    monkeypatch.setattr(store_module, "_PAGE", 3)
    finishes = [(("a", 1), (BOBBY, 1 + number % 2)) for number in range(8)]
    for number, finish in enumerate(finishes):
        store.add_match(f"m{number}", [StoredSeat(*seat) for seat in finish], f"line {number}", REPLAY)
    assert list(store.finishes()) == finishes
    assert list(store.finishes(2, 7)) == finishes[2:7]
    assert list(store.results(6)) == ["line 6", "line 7"]
    assert (store.replay("m3"), store.replay("m9")) == (REPLAY, None)


@pytest.mark.parametrize(("match", "bot"), [("first", "a"), ("second", "stranger")])
def test_a_refused_match_leaves_nothing(store, match, bot):
    store.add_match("first", [StoredSeat("a", 1)], "line", REPLAY)
    with pytest.raises(StoreError):
        store.add_match(match, [StoredSeat(bot, 1)], "line", REPLAY)
    assert (store.match_count(), len(list(store.finishes()))) == (1, 1)


def test_names_that_differ_only_in_case_are_one_name(store):
    with pytest.raises(NameTaken):
        store.add_bot("A", "snapshot")


@pytest.mark.parametrize(
    ("pragma", "message"), [(f"user_version = {schema.VERSION + 1}", "Upgrade"), ("application_id = 1", "not a ladder")]
)
def test_a_database_that_we_cannot_read_is_refused(tmp_path, pragma, message):
    with Store(tmp_path / "db", create_for="game"), closing(sqlite3.connect(tmp_path / "db")) as db:
        db.execute(f"PRAGMA {pragma}")
    with pytest.raises(StoreError, match=message):
        Store(tmp_path / "db")
