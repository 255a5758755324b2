"""A ladder's SQLite file: its schema, its transactions, and its errors in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

SCHEMA_VERSION = 1
_APPLICATION_ID = 0x484F4E59
_SCHEMA = """
CREATE TABLE ladder (
    game TEXT NOT NULL, paused INTEGER NOT NULL DEFAULT 0, anchor TEXT, anchor_elo REAL,
    revision INTEGER NOT NULL DEFAULT 0,  -- counts changes to the bots and the anchor
    replay_bytes INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE bots (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, added_at REAL NOT NULL,
    snapshot TEXT,  -- NULL for a person
    retired INTEGER NOT NULL DEFAULT 0, voided INTEGER NOT NULL DEFAULT 0,
    note TEXT NOT NULL DEFAULT '',  -- why it was benched, for its owner
    owner TEXT REFERENCES entrants, family TEXT  -- NULL unless it was submitted
);
CREATE TABLE matches (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, played_at REAL NOT NULL, result TEXT NOT NULL,
    fixture TEXT  -- its place in a tournament
);
CREATE UNIQUE INDEX fixtures ON matches (fixture) WHERE fixture IS NOT NULL;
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
CREATE TABLE entrants (name TEXT PRIMARY KEY, token_hash TEXT UNIQUE);  -- NULL once revoked
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, entrant TEXT NOT NULL REFERENCES entrants, family TEXT NOT NULL, sent_at REAL NOT NULL,
    state TEXT NOT NULL, bot TEXT, log TEXT NOT NULL DEFAULT ''
);
"""


class StoreError(Exception):
    """The message names the file and the cure."""


class Database:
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
        if self.rows("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a ladder's database. Restore it from a backup.")
        if (version := self.rows("PRAGMA user_version")[0][0]) > SCHEMA_VERSION:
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
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk when it ends, or none of it is. An inner block joins the outer one."""
        if self._db.in_transaction:
            yield self._db
            return
        with self._explained(), self._db:
            # IMMEDIATE waits for the lock here. A reader that became a writer later would fail without waiting.
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def edition(self) -> int:
        """Changes whenever another process has written."""
        return int(self.rows("PRAGMA data_version")[0][0])

    def copy_to(self, path: Path) -> None:
        """As it is at one moment, without holding a writer up."""
        with self._explained():
            target = sqlite3.connect(path)
            try:
                self._db.backup(target)
            finally:
                target.close()
