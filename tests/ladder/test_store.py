import sqlite3
from contextlib import closing, nullcontext

import pytest

from ladder import schema
from ladder import store as store_module
from ladder.database import StoreError
from ladder.store import NameTaken, Store, StoredReplay, StoredSeat
from ladder.write_turns import WriteTurns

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


def test_a_file_system_without_a_write_ahead_log_is_refused(tmp_path, monkeypatch):
    connect = sqlite3.connect
    # This is SQLite's own mode for a file system without shared memory.
    monkeypatch.setattr(sqlite3, "connect", lambda uri, /, **options: connect(f"{uri}&vfs=unix-none", **options))
    with pytest.raises(StoreError, match=r"cannot keep a write-ahead log.*local disk"):
        Store(tmp_path / "db", create_for="game")


@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("SQLITE_FULL", "Free some disk space"),
        ("SQLITE_IOERR_WRITE", "disk space or quota"),
        ("SQLITE_IOERR_READ", "attached and sound"),
        ("SQLITE_IOERR_SHMMAP", "local disk"),
        ("SQLITE_CORRUPT", "Restore"),
    ],
)
def test_each_kind_of_error_has_its_own_cure(store, name, cure):
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = name
    with pytest.raises(StoreError, match=cure), store.writing():
        raise error


@pytest.mark.parametrize(("version", "takes_turns"), [((3, 51, 2), True), ((3, 51, 3), False)])
def test_writers_take_turns_where_sqlite_has_the_race_in_its_log(tmp_path, monkeypatch, version, takes_turns):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    with Store(tmp_path / "db", create_for="game"):
        pass
    with Store(tmp_path / "db") as store, closing(WriteTurns(tmp_path / "db")) as other_writer:
        refused = pytest.raises(sqlite3.OperationalError, match="locked") if takes_turns else nullcontext()
        with store.writing(), refused, other_writer.turn(0):
            assert not takes_turns
        with other_writer.turn(0):
            assert store.game() == "game"
