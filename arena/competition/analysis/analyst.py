"""A process that holds a ladder's ledger and answers the dashboard's questions.

Refitting a large ladder takes a second. In a process of its own, that never holds up a key.
"""

import json
import os
import pickle
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from arena.base.errors import ArenaError
from arena.competition.ladders.layout import PLAN
from engine.game import Json
from ladder.contradictions import notes_on
from ladder.database import StoreError
from ladder.ledger import Ledger
from ladder.notes import Notes
from ladder.standing import Entry, Outcome, Profile, Standing
from ladder.store import Freeze, Store
from ladder.time_use import TimeUses

_PROFILE_MATCHES = 200
# At a million matches, a search holds up to 4 MB and a profile about 1 MB.
_SEARCHES_KEPT = 16
_PROFILES_KEPT = 32
_RIVALS_KEPT = 128
_CURVES_KEPT = 1024


class Analyst:
    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder
        self._ledger = Ledger()
        self._standings: list[Standing] = []
        self._freeze: Freeze | None = None
        self._notes: Notes | None = None
        self._time_uses = TimeUses()
        # Every view of a page asks the same questions, and their answers hold until the next fit.
        self._curve = lru_cache(_CURVES_KEPT)(self._ledger.curve)
        self._by_rival = lru_cache(_RIVALS_KEPT)(self._ledger.by_rival)
        self._find = lru_cache(_SEARCHES_KEPT)(self._ledger.search)
        self._profile = lru_cache(_PROFILES_KEPT)(self._work_out_profile)
        self._tournament = lru_cache(1)(self._work_out_tournament)

    def entries(self) -> list[Entry]:
        """The other questions are answered as of the latest call to this."""
        self._freeze = self._store.freeze()
        self._ledger.catch_up(self._store)
        entries = self._ledger.entries()
        self._standings = [entry.standing for entry in entries]
        self._notes = None
        for answers in (self._curve, self._by_rival, self._find, self._profile):
            answers.cache_clear()
        return entries

    def notes(self) -> Notes:
        """Worked out once for each fit, since every page asks."""
        if self._notes is None:
            self._notes = notes_on(
                self._ledger.results(), self._standings, self._freeze, self._ledger.rules_changed_after
            )
        return self._notes

    def curves(self, names: Sequence[str]) -> dict[str, list[tuple[int, float]]]:
        return {name: self._curve(name) for name in names}

    def crosstable(self, names: Sequence[str]) -> dict[str, dict[str, tuple[int, float]]]:
        return {name: {each.label: each[1:] for each in self._by_rival(name) if each.label in names} for name in names}

    def history(
        self, names: Sequence[str] | None, outcome: Outcome, only_faults: bool, most: int, skip: int = 0
    ) -> tuple[int, list[Json]]:
        """How many matches fit, and the result lines of the latest."""
        numbers = self._find(None if names is None else tuple(names), outcome, only_faults)
        shown = numbers[skip : skip + most].tolist()
        return len(numbers), [{**json.loads(self._store.result(number)), "number": number} for number in shown]

    def tournament(self) -> Json | None:
        if not (self._folder / PLAN).exists():
            return None
        return self._tournament(self._store.data_version())

    def _work_out_tournament(self, data_version: int) -> Json:
        """The answer holds until the store changes, which is all that `data_version` is for."""
        from arena.competition.tournament.folder import as_it_stands, read_charter
        from arena.competition.tournament.report import report_of

        charter = read_charter(self._folder)
        return report_of(charter, as_it_stands(charter, self._store))

    def profile(self, name: str) -> Profile:
        return self._profile(name)

    def _work_out_profile(self, name: str) -> Profile:
        ledger = self._ledger
        self._time_uses.catch_up(self._store, ledger.matches)
        return Profile(
            [*ledger.by_size(name), *ledger.by_seat(name)],
            self._by_rival(name),
            *self._time_uses.of(ledger.listings[name].id),
            recent=self.history([name], "any", False, _PROFILE_MATCHES)[1],
            faults=self.history([name], "any", True, _PROFILE_MATCHES)[1],
        )


def main() -> None:
    descriptor, database = int(sys.argv[1]), Path(sys.argv[2])
    with Store(database) as store, socket.socket(fileno=descriptor).makefile("rwb") as line:
        analyst = Analyst(store, database.parent)
        # The first question is always this one, so work on it starts while the screen is still loading.
        question, arguments = "entries", ()
        with suppress(EOFError, ConnectionError):
            while True:
                try:
                    answer = getattr(analyst, question)(*arguments)
                except (StoreError, ArenaError, ValueError) as error:
                    answer = StoreError(str(error))
                pickle.dump(answer, line)
                line.flush()
                question, arguments = pickle.load(line)
        # Closing would flush once more, into a line that is gone.
        os._exit(0)


if __name__ == "__main__":
    main()
