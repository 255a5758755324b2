"""One question to a bot, in a game that has no typed kit."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.game import Json


@dataclass(frozen=True)
class Request:
    """A decision to make. The view, the events and the rules are the game's own JSON, as the protocol sends them."""

    decision: str
    legal: Sequence[str]
    view: Json
    # All that this seat saw since the request before.
    events: Sequence[Json]
    move_ms: int
    bank_ms: int
    # The rest are the same for a whole match.
    seat: int
    players: int
    mode: str
    rules: Json
    # Seeded from `bot_seed`, so that the match's seed repeats your choices.
    rng: random.Random
    # Yours to fill. Each match starts with an empty one.
    memory: dict[str, Any]
    # The values of those in bot.toml, by name.
    parameters: Mapping[str, Any] = field(default_factory=dict)


def request_reader(start: Json) -> Callable[[Json], Request]:
    """Returns the function that turns each `act` message of this match into a `Request`."""
    rng = random.Random(start["bot_seed"])
    memory: dict[str, Any] = {}

    def read(act: Json) -> Request:
        return Request(
            decision=act["decision"],
            legal=act["legal"],
            view=act["view"],
            events=act["events"],
            move_ms=act["time"]["move_ms"],
            bank_ms=act["time"]["bank_ms"],
            seat=start["seat"],
            players=start["players"],
            mode=start["mode"],
            rules=start["rules"],
            rng=rng,
            memory=memory,
            parameters=start.get("parameters", {}),
        )

    return read
