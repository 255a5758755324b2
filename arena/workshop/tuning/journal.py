"""The file from which a stopped tuning goes on. `docs/formats.md` describes it.

A line is added for each match. So whatever ends the process, the file's whole lines are a true beginning of the run.
"""

import hashlib
import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.terminal import warn
from arena.formats.kept_replays import state_folder
from arena.formats.stored import Stored, StoredParameters
from arena.system.locks import InUse, take_lock_file
from arena.workshop.tuning.tuning import History
from engine.fields import FieldError, check_version
from engine.game import Json

FORMAT = "honey-arena-tuning"
VERSION = 1
_DAYS_KEPT = 30


class _Head(Stored):
    """The first line."""

    format: Literal["honey-arena-tuning"]
    seed: str
    conditions: Json


class _Step(Stored):
    """Any further line: one match, and whatever was decided just before it."""

    trials: list[StoredParameters] = Field(default_factory=list)
    winner: StoredParameters | None = None
    points: Annotated[float, Field(ge=0, le=1)]


class Journal:
    """An open journal, with the `seed` and the `history` of its run. Get one from `open_journal`."""

    def __init__(self, path: Path, conditions: Json, seed: str) -> None:
        self.path = path
        self.history = History()
        head, size = self._read()
        self.seed = head.seed if head else seed
        self._file = path.open("ab")
        # What follows the last whole line was cut off by a crash.
        self._file.truncate(size)
        if not head:
            self._write({"format": FORMAT, "version": VERSION, "seed": seed, "conditions": conditions})
        self._trials_written = len(self.history.trials)
        self._winner_written = self.history.winner

    def add(self, points: float) -> None:
        """Adds a match to the history, and writes down all that is new there."""
        history = self.history
        history.points.append(points)
        step: Json = {"points": points}
        if len(history.trials) > self._trials_written:
            step["trials"] = history.trials[self._trials_written :]
        if history.winner != self._winner_written:
            step["winner"] = history.winner
        self._write(step)
        self._trials_written = len(history.trials)
        self._winner_written = history.winner

    def discard(self) -> None:
        """Removes the file, so that the same command starts a new run."""
        self.close()
        self.path.unlink(missing_ok=True)

    def close(self) -> None:
        self._file.close()

    def _write(self, line: Json) -> None:
        self._file.write(json.dumps(line).encode() + b"\n")
        self._file.flush()

    def _read(self) -> tuple[_Head | None, int]:
        """Fills the history up to the first damaged line. Returns the head, and the size of what is sound."""
        head = _head_of(self.path)
        if head is None:
            return None, 0
        first, *lines, _unfinished = self.path.read_bytes().split(b"\n")
        size = len(first) + 1
        with suppress(ValueError):
            for line in lines:
                step = _Step.model_validate_json(line)
                self.history.trials += step.trials
                self.history.winner = step.winner or self.history.winner
                self.history.points.append(step.points)
                size += len(line) + 1
        return head, size


@contextmanager
def open_journal(bot: str, conditions: Json, seed: str) -> Iterator[Journal]:
    """Opens the journal of that bot under these conditions, or begins one with this seed. `bot` says where it lies.

    Other conditions get another file, so a mistyped flag does not cost a long run.
    """
    folder = state_folder("tunings")
    folder.mkdir(parents=True, exist_ok=True)
    _drop_old_files(folder)
    path = folder / f"{_short_hash(bot)}-{_short_hash(conditions)}.jsonl"
    lock = take_lock_file(path.with_suffix(".lock"))
    if lock is None:
        raise InUse("This very tuning is running in another process. Wait for it, or stop it first.")
    try:
        if not path.exists():
            _tell_of_other_run(list(folder.glob(f"{_short_hash(bot)}-*.jsonl")), conditions)
        with closing(Journal(path, conditions, seed)) as journal:
            yield journal
    finally:
        lock.release()


def _short_hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def _drop_old_files(folder: Path) -> None:
    for path in folder.glob("*.jsonl"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _DAYS_KEPT * 86400:
                path.unlink()


def _head_of(path: Path) -> _Head | None:
    """None if there is no such file, or if its first line is damaged."""
    try:
        with path.open("rb") as file:
            line = file.readline()
        document = json.loads(line)
        if not (line.endswith(b"\n") and isinstance(document, dict)):
            return None
        check_version(document, VERSION)
        return _Head.model_validate(document)
    except FieldError as error:
        raise ArenaError(f"{path}: {error} Or delete that file, to start afresh.") from None
    except (FileNotFoundError, ValueError):
        return None


def _tell_of_other_run(paths: list[Path], conditions: Json) -> None:
    """Says why the latest unfinished run of this bot does not go on."""
    with suppress(ArenaError, OSError):
        latest = max(paths, key=lambda path: path.stat().st_mtime, default=None)
        head = _head_of(latest) if latest else None
        if head:
            changed = " and ".join(part for part, value in conditions.items() if head.conditions.get(part) != value)
            warn(f"Starting afresh, since {plain(changed)} changed after the last unfinished run. That run is kept.")
