"""A ladder's SQLite file: its version, its transactions, and its errors in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

from ladder import schema
from ladder.write_turns import write_turn

_APPLICATION_ID = 0x484F4E59
_PATIENCE = 30
_LOCAL_DISK = "Keep the ladder on a local disk, not on a network share."
# By the start of SQLite's name for the error. The first that fits is taken.
_CURES = (
    (("FULL",), "Every announced result is safe. Free some disk space, and run again."),
    (
        ("IOERR_WRITE", "IOERR_FSYNC", "IOERR_DIR_FSYNC", "IOERR_TRUNCATE", "IOERR_SHMSIZE"),
        "Every announced result is safe. Free some disk space or quota, and run again. Or else check the disk.",
    ),
    (("IOERR_SHM", "IOERR_LOCK", "IOERR_RDLOCK", "IOERR_UNLOCK", "PROTOCOL"), f"Its locks do not work. {_LOCAL_DISK}"),
    (("NOMEM", "IOERR_NOMEM"), "Free some memory, and run again."),
    (("IOERR",), "Check that the disk is attached and sound. If it has failed, restore the ladder from a backup."),
    (("BUSY", "LOCKED"), "Close the program that holds it open, and run again."),
    (("CANTOPEN", "READONLY", "PERM"), "Check that it exists, and that you may write to it and its folder."),
)


class StoreError(Exception):
    """The message names the file and the cure."""


def _cure_for(error_name: str) -> str:
    kind = error_name.removeprefix("SQLITE_")
    return next((cure for kinds, cure in _CURES if kind.startswith(kinds)), "Restore it from a backup.")


class Database:
    def __init__(self, path: Path, *, create_for: str | None = None) -> None:
        """Open the database, or with `create_for` make a new one for that game."""
        self._path = path
        with self._explained():
            uri = f"{path.absolute().as_uri()}?mode={'rwc' if create_for else 'rw'}"
            self._db = sqlite3.connect(uri, uri=True, timeout=_PATIENCE, isolation_level=None)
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
        # SQLite does not fail if it cannot do this. It answers with the mode that it stays in.
        if self.rows("PRAGMA journal_mode = WAL")[0][0] != "wal":
            raise StoreError(f"{self._path}: this file system cannot keep a write-ahead log. {_LOCAL_DISK}")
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
            cure = _cure_for(getattr(error, "sqlite_errorname", ""))
            raise StoreError(f"{self._path}: {error}. {cure}") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk when it ends, or none of it is. An inner block joins the outer one."""
        if self._db.in_transaction:
            yield self._db
            return
        with ExitStack() as held:
            try:
                held.enter_context(write_turn(self._path, _PATIENCE))
            except TimeoutError:
                raise StoreError(f"{self._path}: database is locked. {_cure_for('SQLITE_BUSY')}") from None
            held.enter_context(self._explained())
            held.enter_context(self._db)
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
