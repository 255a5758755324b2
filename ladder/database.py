"""A ladder's SQLite file: its version, its transactions, and its errors in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

from ladder import schema

_APPLICATION_ID = 0x484F4E59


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
        self._db.execute("PRAGMA journal_mode = WAL")
        with self.writing() as db:
            self._migrate()
            db.execute("INSERT INTO ladder (game) VALUES (?)", (game,))
            db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")

    def _version(self) -> int:
        return int(self.rows("PRAGMA user_version")[0][0])

    def _check_version(self) -> None:
        if self.rows("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise StoreError(f"{self._path} is not a ladder's database. Restore it from a backup.")
        version = self._version()
        if version > schema.VERSION:
            raise StoreError(
                f"{self._path} has format {version}, and we read up to {schema.VERSION}. Upgrade Honey Arena."
            )
        if version < schema.VERSION:
            self._upgrade()

    def _upgrade(self) -> None:
        if os.access(self._path, os.W_OK):
            self._migrate()
            return
        # Whoever may only read an old ladder gets an upgraded copy, which SQLite deletes when it is closed.
        original = self._db
        self._db = sqlite3.connect("", isolation_level=None)
        with closing(original):
            original.backup(self._db)
        self._migrate()
        self._db.execute("PRAGMA query_only = ON")

    def _migrate(self) -> None:
        with self.writing() as db:
            # The version is read under the lock, since another process may have just done this.
            for statement in schema.statements_after(self._version()):
                db.execute(statement)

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

    def data_version(self) -> int:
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
