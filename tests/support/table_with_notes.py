"""This makes a ladder that needs every note: three bots that beat each other in a circle, and a lucky newcomer."""

import json

from arena.competition.ladders.creating import create_ladder
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.settings import new_settings
from arena.model.match import Limits
from ladder.store import StoredReplay, StoredSeat
from tests.support import HONEY

# Braces would break a careless format(), and the rest is markup of two kinds.
ROCK = "<i>{0}[b]"
CIRCLE = [(ROCK, "scissors"), ("scissors", "paper"), ("paper", ROCK)]
CONTRADICTION = f"{ROCK} scores 100% against scissors in 40 matches; the ratings expect 50%."


def store_wins(store, wins):
    """Stores made-up matches of two seats, without playing them."""
    with store.writing():
        for winner, loser in wins:
            match = f"{store.match_count():016x}"
            seats = [StoredSeat(winner, 1), StoredSeat(loser, 2)]
            line = {"match": match, "seats": [{"bot": each.bot, "rank": each.rank, "fault": None} for each in seats]}
            store.add_match(
                match, seats, json.dumps({**line, "mode": "standard"}), StoredReplay(b"", HONEY.digest, "{}")
            )
        store.trim_replays(-1)


def circle_ladder(folder):
    create_ladder(folder, new_settings("honey", "standard", (2,), Limits()))
    with Ladder(folder) as ladder:
        for name in (ROCK, "scissors", "paper", "lucky"):
            ladder.store.add_bot(name, None)
        store_wins(ladder.store, [*CIRCLE * 40, ("lucky", "paper")])
    return folder
