"""Plays a ladder: pairing, match, store, announcement."""

import random
from collections.abc import Callable, Iterator
from itertools import islice

from arena.errors import MachineFailure, WrongCall
from arena.feed import open_feed
from arena.ladders.folder import Ladder
from arena.matches import MatchRecord, MatchRequest, fresh_seed
from arena.plain import counted
from arena.programs.program import Program
from arena.results import finish_of
from arena.runner.local import Listeners, play_all
from ladder.matchmaking import Matchmaker


class LadderRun:
    def __init__(self, ladder: Ladder, pace: float = 0.0) -> None:
        self._ladder = ladder
        self._pace = pace
        self.settings = ladder.settings()
        self._ruleset = ladder.ruleset(self.settings)
        self._programs: dict[str, Program] = {}
        if (bots := len(self._pool())) < self.settings.players[0]:
            raise WrongCall(
                f"{ladder.path} has {counted(bots, 'bot')}, and its smallest table seats "
                f"{self.settings.players[0]}. Add more with: arena ladder add DIR BOT"
            )
        self._matchmaker = Matchmaker(self.settings.players, random.Random())
        for finish in ladder.store.finishes():
            self._matchmaker.recall(finish)

    def _pool(self) -> list[str]:
        """Read for every match, so that a bot added during the run joins it."""
        bots = self._ladder.store.bots()
        for name in bots.keys() - self._programs.keys():
            self._programs[name] = self._ladder.program(name, bots[name])
        return list(bots)

    async def play(
        self,
        matches: int | None,
        jobs: int,
        announce: Callable[[MatchRecord, str], None],
        on_void: Callable[[MatchRequest, MachineFailure], None],
    ) -> None:
        """`announce` gets each record with its result line, once that is stored."""
        async with open_feed(self._ladder.path, self._ruleset) as feed:

            def requests() -> Iterator[MatchRequest]:
                while True:
                    programs = tuple(self._programs[name] for name in self._matchmaker.pair(self._pool()))
                    request = MatchRequest(self._ruleset, fresh_seed(), programs, self.settings.limits, pace=self._pace)
                    feed.started(request)
                    yield request

            def store(record: MatchRecord) -> None:
                announce(record, self._ladder.save(record))
                self._matchmaker.record(finish_of(record))
                feed.finished(record.match)

            def start_again(request: MatchRequest, failure: MachineFailure) -> None:
                on_void(request, failure)
                feed.started(request)

            listeners = Listeners(store, start_again, feed.progressed)
            await play_all(islice(requests(), matches), jobs, listeners, in_order=False)
