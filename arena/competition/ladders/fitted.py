"""A large ladder's latest fit, kept in a file so that its standings print at once. The file may always be deleted."""

import json
import os
import subprocess
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.base.children import Child
from arena.base.drafts import replace_file
from arena.formats.documents import notes_document, notes_from, standing_document, standing_from
from engine.game import Json
from ladder.notes import Notes
from ladder.standing import Standing, in_table_order, unrated
from ladder.store import Store

FILE_NAME = "standings.json"
VERSION = 2
# Below this many matches, a fresh fit takes well under a second.
LARGE = 20_000
# A fit will do if it misses less than this share of the rated matches, or is younger than this many seconds.
_MISSING_SHARE, _YOUNG = 0.01, 600
# After a refit, a running ladder lets this many times as long pass, so that the bots keep their cores.
_REST = 20


class Fit(NamedTuple):
    standings: list[Standing]
    # How many matches were stored when it was made.
    matches: int
    notes: Notes


def _judgements(store: Store) -> str:
    """The organizer's decisions that change the table at once, without a match being played."""
    voided = [each.id for each in store.bots().values() if each.voided]
    return repr((store.anchor(), voided, store.freeze(), store.rules_changed_after()))


def latest_fit(folder: Path, store: Store) -> Fit:
    return _kept_fit(folder, store) or refit(folder, store)


def _kept_fit(folder: Path, store: Store) -> Fit | None:
    path = folder / FILE_NAME
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        kept = json.loads(path.read_bytes())
        if kept["version"] != VERSION or kept["judgements"] != _judgements(store):
            return None
        notes = notes_from(kept["notes"])
        missing = store.match_count() - kept["matches"]
        is_young = time.time() < path.stat().st_mtime + _YOUNG
        # After a freeze, the rated matches may be a small part of those that are stored.
        misses_little = missing <= _MISSING_SHARE * (notes.rated_matches + missing)
        if missing < 0 or not (misses_little or is_young):
            return None
        standings = [replace(standing_from(each), doubt=each["doubt"]) for each in kept["standings"]]
        known = {each.bot for each in standings}
        standings += [unrated(name) for name, each in store.bots().items() if name not in known and not each.voided]
        return Fit(in_table_order(standings), kept["matches"], notes)
    return None


def refit(folder: Path, store: Store) -> Fit:
    from ladder.contradictions import notes_on
    from ladder.ledger import Ledger

    judgements = _judgements(store)
    freeze = store.freeze()
    ledger = Ledger()
    ledger.catch_up(store)
    standings = [entry.standing for entry in ledger.entries()]
    fit = Fit(standings, ledger.matches, notes_on(ledger.results(), standings, freeze, ledger.rules_changed_after))
    if fit.matches >= LARGE:
        with suppress(OSError):  # Whoever may only read the ladder still gets the standings.
            replace_file(folder / FILE_NAME, [json.dumps(_fit_document(fit, judgements))])
    return fit


def _fit_document(fit: Fit, judgements: str) -> Json:
    return {
        "version": VERSION,
        "matches": fit.matches,
        "judgements": judgements,
        "standings": [standing_document(each) | {"doubt": each.doubt} for each in fit.standings],
        "notes": notes_document(fit.notes),
    }


class Refitter:
    """Keeps a running ladder's fit fresh. A large one is refitted in another process, so no match waits for it."""

    def __init__(self, folder: Path, store: Store, fitted: int) -> None:
        self._folder, self._store, self._fitted = folder, store, fitted
        self._process: Child | None = None
        self._began = self._rested_at = 0.0

    def poll(self, matches: int) -> Fit | None:
        """Call it after each match. Returns a new fit when there is one."""
        if self._process:
            if (status := self._process.status()) is None:
                return None
            self._process, self._rested_at = None, self._began + _REST * (time.monotonic() - self._began)
            return None if status else _kept_fit(self._folder, self._store)
        if matches < LARGE and matches > 1.5 * self._fitted + 20:
            self._fitted = matches
            return refit(self._folder, self._store)
        if (
            matches >= LARGE
            and matches > self._fitted * (1 + _MISSING_SHARE / 2)
            and time.monotonic() > self._rested_at
        ):
            self._fitted, self._began = matches, time.monotonic()
            environment = {"OPENBLAS_NUM_THREADS": "1"}
            command = ("arena.cli.main", "ladder", "standings", "--json", "--refit", "--", self._folder)
            # Its notes on the table are not for the terminal of the run.
            self._process = Child(*command, environment=environment, stderr=subprocess.DEVNULL)
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        return None

    def close(self) -> None:
        if self._process:
            self._process.kill()
