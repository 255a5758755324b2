"""Plays a ladder: pairing, match, store, announcement."""

import math
import random
from collections.abc import Callable, Iterator

import trio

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
        self._pool: list[str] = []
        self._edition: int | None = None
        self._paused = False
        self._to_start = math.inf
        if ladder.store.paused():
            ladder.store.set_paused(False)
        self._refresh()
        if (bots := len(self._pool)) < self.settings.players[0]:
            raise WrongCall(
                f"{ladder.path} has {counted(bots, 'bot')}, and its smallest table seats "
                f"{self.settings.players[0]}. Add more with: arena ladder add DIR BOT"
            )
        self._matchmaker = Matchmaker(self.settings.players, random.Random())
        for finish in ladder.store.finishes():
            self._matchmaker.recall(finish)

    def _refresh(self) -> None:
        """Before every match, so that an organizer's change takes effect at once."""
        if (edition := self._ladder.store.edition()) != self._edition:
            self._edition, self._paused = edition, self._ladder.store.paused()
            playing = self._ladder.playing()
            for name in playing.keys() - self._programs.keys():
                self._programs[name] = self._ladder.program(name, playing[name])
            self._pool = list(playing)

    async def _wait_for_the_organizer(self) -> None:
        self._refresh()
        while self._to_start and (self._paused or len(self._pool) < self.settings.players[0]):
            await trio.sleep(0.2)
            self._refresh()

    async def play(
        self,
        matches: int | None,
        jobs: int,
        announce: Callable[[MatchRecord, str], None],
        on_void: Callable[[MatchRequest, MachineFailure], None],
    ) -> None:
        """`announce` gets each record with its result line, once that is stored."""
        self._to_start = matches or math.inf
        async with open_feed(self._ladder.path, self._ruleset) as feed:

            def requests() -> Iterator[MatchRequest]:
                while self._to_start:
                    self._to_start -= 1
                    programs = tuple(self._programs[name] for name in self._matchmaker.pair(self._pool))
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
            await play_all(requests(), jobs, listeners, in_order=False, ready=self._wait_for_the_organizer)
