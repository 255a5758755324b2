"""A ladder's bots, results and replays. Results are the only truth in it: no rating is stored."""

import json
import time
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from ladder.database import Database
from ladder.finish import Finish
from ladder.schema import SUCCESS_COLUMN

# A long read is made in pages, since an open read would stop the write-ahead log from being trimmed.
_PAGE = 2000


class NameTaken(ValueError):
    pass


class Listing(NamedTuple):
    """A bot, or a person, on the ladder."""

    id: int
    # The folder of a bot. None for a person.
    snapshot: str | None
    retired: bool = False
    voided: bool = False
    note: str = ""
    # For a submitted bot: its entrant, and the name that all its versions share.
    owner: str | None = None
    family: str | None = None
    # The hash of its files as they were handed in. None if that is not known.
    sources: str | None = None
    # The organizer retired it, so its owner cannot put it back.
    withdrawn: bool = False
    # Its files were removed to save space. Its results stay.
    pruned: bool = False


class Anchor(NamedTuple):
    """The bot that is held at a fixed rating."""

    bot: str
    elo: float


class Freeze(NamedTuple):
    """The end of a contest: entries are closed, and the table is settled by fresh matches."""

    # How many fresh matches each bot in play gets.
    matches_each: int
    # How many a bot may get in all, if its place is too close to call.
    most_each: int
    # If set, only the line under this place needs settling. Otherwise the order at the top does.
    cut: int | None = None
    # Only matches with a higher number are rated. None until the last uploads have been examined.
    after_match: int | None = None
    done: bool = False


class StoredSeat(NamedTuple):
    bot: str
    rank: int
    fault: str | None = None
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0
    # None in a game without outcomes.
    succeeded: bool | None = None


class StoredReplay(NamedTuple):
    """The store does not look inside these."""

    replay: bytes
    rules_digest: str
    rules: str


def name_key(name: str) -> str:
    """Two names are the same if they differ only in letter case, spacing or the width of their characters."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Store(Database):
    def game(self) -> str:
        return str(self.rows("SELECT game FROM ladder")[0][0])

    def paused(self) -> bool:
        return bool(self.rows("SELECT paused FROM ladder")[0][0])

    def set_paused(self, paused: bool) -> None:
        with self.writing() as db:
            db.execute("UPDATE ladder SET paused = ?", (paused,))

    def revision(self) -> int:
        """Changes with the bots, the anchor and the freeze."""
        return int(self.rows("SELECT revision FROM ladder")[0][0])

    def _revise(self, statement: str, *values: object) -> None:
        with self.writing() as db:
            db.execute(statement, values)
            db.execute("UPDATE ladder SET revision = revision + 1")

    def bots(self) -> dict[str, Listing]:
        """By name, oldest first."""
        query = """SELECT name, id, snapshot, retired, voided, note, owner, family, sources, withdrawn, pruned
                   FROM bots ORDER BY id"""
        listings = {}
        for name, number, snapshot, retired, voided, note, owner, family, sources, withdrawn, pruned in self.rows(
            query
        ):
            listings[name] = Listing(
                number,
                snapshot,
                bool(retired),
                bool(voided),
                note,
                owner,
                family,
                sources,
                bool(withdrawn),
                bool(pruned),
            )
        return listings

    def set_retired(self, name: str, retired: bool, note: str = "", *, withdrawn: bool = False) -> None:
        self._revise(
            "UPDATE bots SET retired = ?, note = ?, withdrawn = ? WHERE name = ?", retired, note, withdrawn, name
        )

    def set_pruned(self, name: str) -> None:
        """The hash of its files is forgotten too, so that they can be sent again as a new version."""
        self._revise("UPDATE bots SET pruned = 1, sources = NULL WHERE name = ?", name)

    def set_voided(self, name: str, voided: bool) -> None:
        self._revise("UPDATE bots SET voided = ? WHERE name = ?", voided, name)

    def anchor(self) -> Anchor | None:
        name, elo = self.rows("SELECT anchor, anchor_elo FROM ladder")[0]
        return None if name is None else Anchor(name, elo)

    def set_anchor(self, name: str | None, elo: float | None) -> None:
        self._revise("UPDATE ladder SET anchor = ?, anchor_elo = ?", name, elo)

    def freeze(self) -> Freeze | None:
        """None while entries are open."""
        rows = self.rows("SELECT matches_each, most_each, cut, after_match, done FROM freeze")
        if not rows:
            return None
        matches_each, most_each, cut, after_match, done = rows[0]
        return Freeze(matches_each, most_each, cut, after_match, bool(done))

    def set_freeze(self, freeze: Freeze | None) -> None:
        with self.writing() as db:
            self._revise("DELETE FROM freeze")
            if freeze:
                columns = ", ".join(Freeze._fields)
                db.execute(f"INSERT INTO freeze ({columns}) VALUES (?, ?, ?, ?, ?)", freeze)

    def terms(self) -> str | None:
        """What the latest run or server has stored about its settings. The store does not look inside."""
        terms: str | None = self.rows("SELECT terms FROM ladder")[0][0]
        return terms

    def set_terms(self, terms: str) -> None:
        with self.writing() as db:
            db.execute("UPDATE ladder SET terms = ?", (terms,))

    def rules_changed_after(self) -> int | None:
        """The number of the last match that was played under other rules than today's."""
        number: int | None = self.rows("SELECT rules_changed_after FROM ladder")[0][0]
        return number

    def latest_rules(self) -> tuple[str, str] | None:
        """The mode, and the digest of the cards, of the latest match that still has its replay."""
        query = "SELECT result, rules FROM replays JOIN matches ON match = number ORDER BY match DESC LIMIT 1"
        rows = self.rows(query)
        return (json.loads(rows[0][0])["mode"], rows[0][1]) if rows else None

    def note_change_of_rules(self) -> None:
        self._revise("UPDATE ladder SET rules_changed_after = ?", self.match_count())

    def check_name_is_free(self, name: str) -> None:
        if any(name_key(name) == name_key(taken) for (taken,) in self.rows("SELECT name FROM bots")):
            raise NameTaken(name)

    def add_bot(
        self,
        name: str,
        snapshot: str | None,
        owner: str | None = None,
        family: str | None = None,
        sources: str | None = None,
    ) -> None:
        with self.writing():
            self.check_name_is_free(name)
            statement = "INSERT INTO bots (name, snapshot, owner, family, sources, added_at) VALUES (?, ?, ?, ?, ?, ?)"
            self._revise(statement, name, snapshot, owner, family, sources, time.time())

    def add_match(
        self, match: str, seats: Sequence[StoredSeat], result: str, replay: StoredReplay, fixture: str | None = None
    ) -> None:
        with self.writing() as db:
            row = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?)", (match, time.time(), result, fixture))
            db.executemany(
                "INSERT INTO seats VALUES (?, ?, (SELECT id FROM bots WHERE name = ?), ?, ?, ?, ?, ?, ?)",
                [(row.lastrowid, number, *seat) for number, seat in enumerate(seats)],
            )
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (replay.rules_digest, replay.rules))
            db.execute("INSERT INTO replays VALUES (?, ?, ?)", (row.lastrowid, replay.rules_digest, replay.replay))
            db.execute("UPDATE ladder SET replay_bytes = replay_bytes + ?", (len(replay.replay),))

    def trim_replays(self, most_bytes: int) -> None:
        """The oldest go first, a page at a time. Their results stay, and SQLite reuses the space."""
        with self.writing() as db:
            if (excess := self.rows("SELECT replay_bytes FROM ladder")[0][0] - most_bytes) <= 0:
                return
            freed = 0
            for number, size in self.rows("SELECT match, length(replay) FROM replays ORDER BY match LIMIT 50"):
                if freed < excess:
                    freed += size
                    db.execute("DELETE FROM replays WHERE match = ?", (number,))
            db.execute("UPDATE ladder SET replay_bytes = replay_bytes - ?", (freed,))

    def match_count(self) -> int:
        """Matches are numbered from 1 and never removed, so this is also the number of the latest."""
        return int(self.rows("SELECT coalesce(max(number), 0) FROM matches")[0][0])

    def _pages(self, query: str, after: int, until: int | None) -> Iterator[list[Any]]:
        until = self.match_count() if until is None else until
        for first in range(after + 1, until + 1, _PAGE):
            yield self.rows(query, first, min(until, first + _PAGE - 1))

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
        """Pages of: match number, seat, bot id, rank, 1 for a forfeit, and 1 or 0 for success, or else -1."""
        query = f"""SELECT match, seat, bot, rank, fault IS NOT NULL, coalesce({SUCCESS_COLUMN}, -1) FROM seats
                   WHERE match BETWEEN ? AND ? ORDER BY match, seat"""
        return self._pages(query, after, until)

    def seconds_a_match(self, after: int) -> dict[str, float]:
        """How long each bot took for its moves in a match, on average, in the matches after that one."""
        query = "SELECT name, avg(total_ms) / 1000 FROM seats JOIN bots ON bot = id WHERE match > ? GROUP BY bot"
        return dict(self.rows(query, after))

    def result(self, number: int) -> str:
        return str(self.rows("SELECT result FROM matches WHERE number = ?", number)[0][0])

    def has_match(self, match: str) -> bool:
        return bool(self.rows("SELECT 1 FROM matches WHERE id = ?", match))

    def replay(self, match: str) -> StoredReplay | None:
        rows = self.rows(
            """SELECT replay, digest, rules.rules FROM matches
               JOIN replays ON match = number JOIN rules ON digest = replays.rules WHERE id = ?""",
            match,
        )
        return StoredReplay(*rows[0]) if rows else None
