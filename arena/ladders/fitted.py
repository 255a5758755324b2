"""A large ladder's latest fit, kept in a file so that its standings print at once. The file may always be deleted."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arena.children import start_module
from arena.documents import standing_document, standing_from
from arena.drafts import replace_file
from ladder.standing import Standing, unrated
from ladder.store import Store

FILE_NAME = "standings.json"
VERSION = 1
# Below this many matches, a fresh fit takes well under a second.
LARGE = 20_000
# A fit will do if it misses less than this share of the matches, or is younger than this many seconds.
_MISSING_SHARE, _YOUNG = 0.01, 600
# After a refit, a running ladder lets this many times as long pass, so that the bots keep their cores.
_REST = 20


class Fit(NamedTuple):
    standings: list[Standing]
    matches: int


def _judgements(store: Store) -> str:
    return repr((store.anchor(), [each.id for each in store.bots().values() if each.voided]))


def latest_fit(folder: Path, store: Store) -> Fit:
    return _kept_fit(folder, store) or refit(folder, store)


def _kept_fit(folder: Path, store: Store) -> Fit | None:
    path, matches = folder / FILE_NAME, store.match_count()
    with suppress(OSError, ValueError, KeyError, TypeError):
        kept = json.loads(path.read_bytes())
        fresh = kept["matches"] >= matches * (1 - _MISSING_SHARE) or time.time() < path.stat().st_mtime + _YOUNG
        if (
            kept["version"] == VERSION
            and matches >= kept["matches"]
            and fresh
            and kept["judgements"] == _judgements(store)
        ):
            standings = list(map(standing_from, kept["standings"]))
            known = {each.bot for each in standings}
            standings += [unrated(name) for name, each in store.bots().items() if name not in known and not each.voided]
            return Fit(sorted(standings, key=lambda each: -each.elo), kept["matches"])
    return None


def refit(folder: Path, store: Store) -> Fit:
    from ladder.ledger import Ledger

    judgements, ledger = _judgements(store), Ledger()
    ledger.catch_up(store)
    fit = Fit([entry.standing for entry in ledger.entries()], ledger.matches)
    if fit.matches >= LARGE:
        standings = list(map(standing_document, fit.standings))
        kept = {"version": VERSION, "matches": fit.matches, "judgements": judgements, "standings": standings}
        with suppress(OSError):  # Whoever may only read the ladder still gets the standings.
            replace_file(folder / FILE_NAME, [json.dumps(kept)])
    return fit


class Refitter:
    """Keeps a running ladder's fit fresh. A large one is refitted in another process, so no match waits for it."""

    def __init__(self, folder: Path, store: Store, fitted: int) -> None:
        self._folder, self._store, self._fitted = folder, store, fitted
        self._process: subprocess.Popen[bytes] | None = None
        self._began = self._rested_at = 0.0

    def poll(self, matches: int) -> Fit | None:
        """Call it after each match. Returns a new fit when there is one."""
        if self._process:
            if (status := self._process.poll()) is None:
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
            environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
            self._process = start_module(
                "arena", "ladder", "standings", "--json", "--refit", "--", self._folder, env=environment
            )
            os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)
        return None

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
