"""Plays a ladder: pairing, match, store, announcement."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

import trio

from arena.errors import Unplayable, WrongCall
from arena.feed import open_feed
from arena.ladders.fitted import Refitter, latest_fit
from arena.ladders.folder import Ladder
from arena.ladders.layout import PLAN
from arena.matches import MatchRecord, MatchRequest, fresh_seed
from arena.plain import counted
from arena.programs.program import Program
from arena.reports.terminal import warn
from arena.results import finish_of
from arena.runner.places import Places, play_all
from ladder.matchmaking import Matchmaker

Announce = Callable[[MatchRecord, str], None]
# Seats are balanced over this many matches before the run, and all of the run.
_RECALLED = 20_000
_ASIDE_SECONDS = 30


def matchmaker_for(ladder: Ladder) -> Matchmaker:
    matchmaker = Matchmaker(ladder.settings.players, random.Random())
    matchmaker.adopt(latest_fit(ladder.path, ladder.store).standings)
    matchmaker.recall(ladder.store.finishes(max(0, ladder.store.match_count() - _RECALLED)))
    return matchmaker


class LadderRun:
    def __init__(self, ladder: Ladder, pace: float = 0.0, *, wait: bool = False) -> None:
        """With `wait`, a ladder that has too few bots waits for more."""
        if (ladder.path / PLAN).exists():
            raise WrongCall(f"{ladder.path} is a tournament. Play it with: arena tournament run DIR")
        self._ladder, self._store, self._pace = ladder, ladder.store, pace
        # Asked for now, so that a ladder without bots refuses too if its sandbox cannot work.
        _ = ladder.confinement
        self._matchmaker = matchmaker_for(ladder)
        self._programs: dict[str, Program] = {}
        self._pool: dict[str, str] = {}
        self._edition: int | None = None
        self._revision: int | None = None
        self._paused = False
        self._aside: set[str] = set()
        self._aside_until = 0.0
        self._forfeits_in_a_row: Counter[str] = Counter()
        self._to_start = math.inf
        if self._store.paused():
            self._store.set_paused(False)
        self._refresh()
        if not (self._matchmaker.can_pair or wait):
            raise WrongCall(
                f"{ladder.path} has {counted(len(self._pool), 'bot')}, and its smallest table seats "
                f"{ladder.settings.players[0]}, no two of one entrant. Add more with: arena ladder add DIR BOT"
            )

    def _refresh(self) -> None:
        """Before every match, so that an organizer's change takes effect at once."""
        if self._aside and time.monotonic() > self._aside_until:
            self._aside, self._edition, self._revision = set(), None, None
        if (edition := self._store.edition()) == self._edition:
            return
        self._edition, self._paused = edition, self._store.paused()
        if (revision := self._store.revision()) != self._revision:
            self._revision, self._pool = revision, self._ladder.playing()
            for name in self._pool.keys() - self._programs.keys():
                self._programs[name] = self._ladder.program(name, self._pool[name])
            self._matchmaker.set_pool([name for name in self._pool if name not in self._aside], self._ladder.owners())

    async def _wait_for_the_organizer(self) -> None:
        self._refresh()
        while self._to_start and (self._paused or not self._matchmaker.can_pair):
            await trio.sleep(0.2)
            self._refresh()

    def _requests(self) -> Iterator[MatchRequest]:
        ladder = self._ladder
        while self._to_start:
            self._to_start -= 1
            programs = tuple(self._programs[name] for name in self._matchmaker.pair())
            yield MatchRequest(ladder.ruleset, fresh_seed(), programs, ladder.settings.limits, pace=self._pace)

    async def play(self, matches: int | None, places: Places, announce: Announce) -> None:
        """`announce` gets each record with its result line, once that is stored."""
        self._to_start = matches or math.inf
        ladder = self._ladder
        with closing(Refitter(ladder.path, self._store, self._store.match_count())) as refitter:

            def store(records: list[MatchRecord]) -> None:
                with self._store.writing():
                    lines = [ladder.save(record) for record in records]
                for record, line in zip(records, lines, strict=True):
                    announce(record, line)
                    self._matchmaker.record(finish_of(record))
                    self._bench_failures(record)
                if fit := refitter.poll(self._store.match_count()):
                    self._matchmaker.adopt(fit.standings)

            async with open_feed(ladder.path, ladder.ruleset) as feed:

                def drop(request: MatchRequest, why: Unplayable) -> None:
                    feed.finished(request.match)
                    self._set_aside(why.bots)
                    self._to_start += 1

                listeners = replace(feed.listeners(store), on_dropped=drop)
                while self._to_start:
                    await play_all(
                        self._requests(), places, listeners, in_order=False, ready=self._wait_for_the_organizer
                    )

    def _set_aside(self, bots: list[str]) -> None:
        """No worker can run them just now. The others play on."""
        if not self._aside:
            self._aside_until = time.monotonic() + _ASIDE_SECONDS
        self._aside.update(bots)
        self._edition = self._revision = None

    def _can_do_without(self, bot: str) -> bool:
        owners = self._ladder.owners()
        camps = {owners.get(name, name) for name in self._pool if name != bot}
        return bot in self._pool and len(camps) >= self._ladder.settings.players[0]

    def _bench_failures(self, record: MatchRecord) -> None:
        settings = self._ladder.settings
        for seat in record.seats:
            self._forfeits_in_a_row[seat.bot] = count = self._forfeits_in_a_row[seat.bot] + 1 if seat.fault else 0
            if seat.fault and 0 < settings.bench_after <= count and self._can_do_without(seat.bot):
                why = f"It forfeited {count} matches in a row, the last being {record.match}: {seat.fault.detail}"
                self._store.set_retired(seat.bot, True, why)
                self._forfeits_in_a_row[seat.bot], self._edition = 0, None
                self._refresh()
                warn(f"{seat.bot} is benched. {why}")
