"""Plays what is left of a tournament. Each match's seed and seats are fixed, so a stop changes nothing."""

import trio

from arena.errors import ArenaError
from arena.feed import open_feed
from arena.ladders.folder import Ladder
from arena.ladders.run import Announce
from arena.matches import MatchRecord, MatchRequest, match_id
from arena.runner.places import Places, play_all
from arena.tournament.folder import as_it_stands, read_charter, read_secret, seed_of


async def play_tournament(ladder: Ladder, places: Places, announce: Announce, pace: float = 0.0) -> None:
    charter = read_charter(ladder.path)
    secret = read_secret(ladder.path, charter)
    if ladder.ruleset.digest != charter.rules_sha256:
        raise ArenaError(f"The cards in {ladder.path} are not those that were announced. Put the old ones back.")
    programs = {
        name: ladder.program(name, each.snapshot) for name, each in ladder.store.bots().items() if each.snapshot
    }
    labels: dict[str, str] = {}
    ladder.store.set_paused(False)

    def store(records: list[MatchRecord]) -> None:
        for record in records:
            announce(record, ladder.save(record, labels[record.match]))

    async def wait_while_paused() -> None:
        while ladder.store.paused():
            await trio.sleep(0.2)

    async with open_feed(ladder.path, ladder.ruleset) as feed:
        while due := as_it_stands(charter, ladder.store).due():
            labels = {match_id(seed_of(secret, each.label)): each.label for each in due}
            requests = (
                MatchRequest(
                    ladder.ruleset,
                    seed_of(secret, each.label),
                    tuple(programs[name] for name in each.seats),
                    ladder.settings.limits,
                    pace=pace,
                )
                for each in due
            )
            await play_all(requests, places, feed.listeners(store), in_order=False, ready=wait_while_paused)
