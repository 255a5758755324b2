"""A ladder's SQLite database. Results are the only truth in it: no rating or total is stored."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, Self

from ladder.finish import Finish

SCHEMA_VERSION = 1
_APPLICATION_ID = 0x484F4E59
# A long read is made in pages, since an open read would stop the write-ahead log from being trimmed.
_PAGE = 2000
_SCHEMA = """
CREATE TABLE ladder (game TEXT NOT NULL, paused INTEGER NOT NULL DEFAULT 0);
CREATE TABLE bots (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, added_at REAL NOT NULL,
    snapshot TEXT,  -- NULL for a person
    retired INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE matches (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, played_at REAL NOT NULL, result TEXT NOT NULL
);
CREATE TABLE seats (
    match INTEGER NOT NULL REFERENCES matches, seat INTEGER NOT NULL,
    bot INTEGER NOT NULL REFERENCES bots, rank INTEGER NOT NULL,
    fault TEXT, moves INTEGER NOT NULL, total_ms REAL NOT NULL, worst_ms REAL NOT NULL,
    held INTEGER,  -- NULL in a game with nothing to hold
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE TABLE rules (digest TEXT PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE replays (
    match INTEGER PRIMARY KEY REFERENCES matches, rules TEXT NOT NULL REFERENCES rules, replay BLOB NOT NULL
);
"""


class StoreError(Exception):
    """The message names the file and the cure."""


class NameTaken(ValueError):
    pass


class Entrant(NamedTuple):
    id: int
    # The folder of a bot. None for a person.
    snapshot: str | None
    retired: bool


class StoredSeat(NamedTuple):
    bot: str
    rank: int
    fault: str | None = None
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0
    held: bool | None = None


class StoredReplay(NamedTuple):
    """The store does not look inside these."""

    replay: bytes
    rules_digest: str
    rules: str


class Store:
    def __init__(self, path: Path, *, create_for: str | None = None) -> None:
        """Open the database, or with `create_for` make a new one for that game."""
        self._path = path
        with self._explained():
            uri = f"{path.absolute().as_uri()}?mode={'rwc' if create_for else 'rw'}"
            self._db = sqlite3.connect(uri, uri=True, timeout=30, isolation_level=None)
        try:
            with self._explained():
                # An announced result must survive a power cut too.
                self._db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
                if create_for:
                    self._create(create_for)
                self._check_version()
        except BaseException:
            self._db.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def _create(self, game: str) -> None:
        self._db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {_SCHEMA}")
        self._db.execute("INSERT INTO ladder (game) VALUES (?)", (game,))
        self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        self._db.execute("COMMIT")

    def _check_version(self) -> None:
        if self._rows("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a ladder's database. Restore it from a backup.")
        if (version := self._rows("PRAGMA user_version")[0][0]) > SCHEMA_VERSION:
            raise StoreError(
                f"{self._path} has format {version}, and we read up to {SCHEMA_VERSION}. Upgrade Honey Arena."
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                cure = "Every announced result is safe. Free some disk space, and run again."
            elif name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                cure = "Close the program that holds it open, and run again."
            elif name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY")):
                cure = "Check that it exists, and that you may write to it and its folder."
            else:
                cure = "Restore it from a backup."
            raise StoreError(f"{self._path}: {error}. {cure}") from error

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def game(self) -> str:
        return str(self._rows("SELECT game FROM ladder")[0][0])

    def paused(self) -> bool:
        return bool(self._rows("SELECT paused FROM ladder")[0][0])

    def set_paused(self, paused: bool) -> None:
        with self._writing() as db:
            db.execute("UPDATE ladder SET paused = ?", (paused,))

    def edition(self) -> int:
        """Changes whenever another process has written."""
        return int(self._rows("PRAGMA data_version")[0][0])

    def bots(self) -> dict[str, Entrant]:
        """By name, oldest first."""
        rows = self._rows("SELECT name, id, snapshot, retired FROM bots ORDER BY id")
        return {name: Entrant(number, snapshot, bool(retired)) for name, number, snapshot, retired in rows}

    def roster_mark(self) -> int:
        """Changes when a bot is added, retired or brought back."""
        return hash(self._rows("SELECT count(*), total(retired * id) FROM bots")[0])

    def set_retired(self, name: str, retired: bool) -> None:
        with self._writing() as db:
            db.execute("UPDATE bots SET retired = ? WHERE name = ?", (retired, name))

    def check_name_is_free(self, name: str) -> None:
        if any(name.casefold() == taken.casefold() for taken in self.bots()):
            raise NameTaken(name)

    def add_bot(self, name: str, snapshot: str | None) -> None:
        with self._writing() as db:
            self.check_name_is_free(name)
            db.execute("INSERT INTO bots (name, snapshot, added_at) VALUES (?, ?, ?)", (name, snapshot, time.time()))

    def add_match(self, match: str, seats: Sequence[StoredSeat], result: str, replay: StoredReplay) -> None:
        """All of it is on the disk when this returns, or none of it is."""
        with self._writing() as db:
            row = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?)", (match, time.time(), result))
            db.executemany(
                "INSERT INTO seats VALUES (?, ?, (SELECT id FROM bots WHERE name = ?), ?, ?, ?, ?, ?, ?)",
                [(row.lastrowid, number, *seat) for number, seat in enumerate(seats)],
            )
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (replay.rules_digest, replay.rules))
            db.execute("INSERT INTO replays VALUES (?, ?, ?)", (row.lastrowid, replay.rules_digest, replay.replay))

    def match_count(self) -> int:
        """Matches are numbered from 1 and never removed, so this is also the number of the latest."""
        return int(self._rows("SELECT coalesce(max(number), 0) FROM matches")[0][0])

    def _pages(self, query: str, after: int, until: int | None) -> Iterator[list[Any]]:
        until = self.match_count() if until is None else until
        for first in range(after + 1, until + 1, _PAGE):
            yield self._rows(query, first, min(until, first + _PAGE - 1))

    def finishes(self, after: int = 0, until: int | None = None) -> Iterator[Finish]:
        query = """SELECT match, name, rank FROM seats JOIN bots ON bot = id
                   WHERE match BETWEEN ? AND ? ORDER BY match, seat"""
        for page in self._pages(query, after, until):
            for _, seats in groupby(page, itemgetter(0)):
                yield tuple(map(itemgetter(1, 2), seats))

    def results(self, after: int = 0) -> Iterator[str]:
        for page in self._pages("SELECT result FROM matches WHERE number BETWEEN ? AND ? ORDER BY number", after, None):
            yield from map(itemgetter(0), page)

    def seat_rows(self, after: int, until: int) -> Iterator[list[tuple[int, ...]]]:
        """Pages of: match number, seat, bot id, rank, 1 for a forfeit, and 1 or 0 for held, or else -1."""
        query = """SELECT match, seat, bot, rank, fault IS NOT NULL, coalesce(held, -1) FROM seats
                   WHERE match BETWEEN ? AND ? ORDER BY match, seat"""
        return self._pages(query, after, until)

    def time_use(self, bot: int) -> tuple[int, float, float]:
        """Its timed moves, their total milliseconds, and the worst."""
        query = "SELECT total(moves), total(total_ms), coalesce(max(worst_ms), 0) FROM seats WHERE bot = ?"
        moves, total_ms, worst_ms = self._rows(query, bot)[0]
        return int(moves), total_ms, worst_ms

    def result(self, number: int) -> str:
        return str(self._rows("SELECT result FROM matches WHERE number = ?", number)[0][0])

    def replay(self, match: str) -> StoredReplay | None:
        rows = self._rows(
            """SELECT replay, digest, rules.rules FROM matches
               JOIN replays ON match = number JOIN rules ON digest = replays.rules WHERE id = ?""",
            match,
        )
        return StoredReplay(*rows[0]) if rows else None
