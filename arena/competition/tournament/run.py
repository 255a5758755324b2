"""Plays what is left of a tournament. Each match's seed and seats are fixed, so a stop changes nothing."""

from collections.abc import Iterator

import trio

from arena.base.errors import ArenaError
from arena.competition.feed.publisher import open_feed
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.run import Announce
from arena.competition.tournament.charter import seed_of
from arena.competition.tournament.disqualifying import half_removed
from arena.competition.tournament.folder import as_it_stands, read_charter, read_secret
from arena.competition.tournament.sealed import check_settings
from arena.formats.results import finish_of
from arena.model.match import MatchRecord, MatchRequest
from arena.runner.places import Places, play_all
from ladder.tournaments import stored


class _Run:
    """A tournament in play. It follows the disqualifications that the organizer makes meanwhile."""

    def __init__(self, ladder: Ladder, announce: Announce, pace: float) -> None:
        self._ladder = ladder
        self._announce = announce
        self._pace = pace
        charter = read_charter(ladder.path)
        self._secret = read_secret(ladder.path, charter)
        self._tournament = as_it_stands(charter, ladder.store)
        if not self._tournament.over:
            check_settings(ladder, charter)
            complaint = half_removed(ladder)
            if complaint:
                raise ArenaError(complaint)
        # The organizer may well have deleted the files of a disqualified bot.
        self._programs = {
            name: ladder.program(name, listing.snapshot)
            for name, listing in ladder.store.bots().items()
            if listing.snapshot and name not in self._tournament.rulings
        }
        # The label of each match in play, by its id.
        self._labels: dict[str, str] = {}

    def is_over(self) -> bool:
        self._take_in_decisions()
        return self._tournament.over

    def _take_in_decisions(self) -> None:
        """Applies new disqualifications. This runs before each result is stored, so their order is the true one."""
        known = len(self._tournament.rulings)
        for decision in stored.disqualifications(self._ladder.store)[known:]:
            self._tournament.disqualify(decision.bot, decision.reason)

    def requests(self) -> Iterator[MatchRequest]:
        """Yields what is due at this moment, less what is called off before its turn comes."""
        for fixture in self._tournament.due():
            self._take_in_decisions()
            if not self._tournament.is_due(fixture.label):
                continue
            request = MatchRequest(
                self._ladder.ruleset,
                seed_of(self._secret, fixture.label),
                tuple(self._programs[name] for name in fixture.seats),
                self._ladder.settings.limits,
                pace=self._pace,
            )
            self._labels[request.match] = fixture.label
            yield request

    def store(self, records: list[MatchRecord]) -> None:
        """Stores and announces each match, unless it was called off while it was played."""
        for record in records:
            label = self._labels.pop(record.match)
            # Under the lock, no disqualification can come between the check and the write.
            with self._ladder.store.writing():
                self._take_in_decisions()
                if not self._tournament.is_due(label):
                    continue
                line = self._ladder.save(record, label)
            self._tournament.record(label, finish_of(record))
            self._announce(record, line)

    async def wait_while_paused(self) -> None:
        while self._ladder.store.paused():
            await trio.sleep(0.2)


async def play_tournament(ladder: Ladder, places: Places, announce: Announce, pace: float = 0.0) -> None:
    """Plays round after round, to the end."""
    run = _Run(ladder, announce, pace)
    # A server starts its referee again by itself, and that is no decision to resume.
    if not ladder.is_served():
        ladder.store.set_paused(False)
    async with open_feed(ladder.path, ladder.ruleset) as feed:
        listeners = feed.listeners(run.store)
        while not run.is_over():
            await play_all(run.requests(), places, listeners, in_order=False, ready=run.wait_while_paused)
