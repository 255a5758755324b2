"""Where the dashboard's facts come from: a ladder's store for what is over, and its feed for what is in play."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena import feed
from arena.ladders.folder import Ladder
from arena.matches import MatchRecord
from engine.catalog import find_game
from engine.game import Json
from ladder.ratings import Ratings, Standing

RECENT_RESULTS = 30


@dataclass(frozen=True)
class Overview:
    matches: int
    standings: list[Standing]
    # Result lines, newest first.
    recent: list[Json]


class LadderSource:
    """`overview` and `replay` read the disk, so call them in a thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._ratings = Ratings()
        self._latest: Overview | None = None
        self._lock = threading.Lock()
        with Ladder(folder) as ladder:
            self.title = find_game(ladder.store.game()).title

    def overview(self) -> Overview:
        with self._lock, Ladder(self._folder) as ladder:
            store, latest = ladder.store, self._latest
            matches, bots = store.match_count(), store.bots()
            if latest and (latest.matches, len(latest.standings)) == (matches, len(bots)):
                return latest
            recent = [json.loads(line) for line in store.results(after=max(0, matches - RECENT_RESULTS))]
            self._ratings.add(list(store.finishes(latest.matches if latest else 0, matches)))
            self._latest = Overview(matches, self._ratings.standings(bots), recent[::-1])
            return self._latest

    def replay(self, match: str) -> MatchRecord | None:
        with Ladder(self._folder) as ladder:
            return ladder.replay(match) if ladder.store.replay(match) else None

    async def events(self) -> AsyncIterator[Json]:
        """Ends when the ladder is not running, or stops, or drops us."""
        try:
            with feed.socket_address(self._folder) as address:
                reader, writer = await asyncio.open_unix_connection(address, limit=feed.MAX_BACKLOG_BYTES)
        except OSError:
            return
        try:
            with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
                while True:
                    yield json.loads(await reader.readuntil())
                    # A full buffer never waits by itself, and the screen must have its turn.
                    await asyncio.sleep(0)
        finally:
            writer.close()
