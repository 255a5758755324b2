"""Builds what the referee sends, in the shapes of `arena.model.protocol`. The seat fills in each `id`."""

from collections.abc import Mapping
from functools import lru_cache

import orjson

from arena.model.match import Limits, match_id
from arena.model.protocol import VERSION
from arena.model.ruleset import Ruleset
from engine.dice import derive
from engine.game import Decision, Json


def encode(message: Json) -> bytes:
    return orjson.dumps(message, option=orjson.OPT_APPEND_NEWLINE)


@lru_cache(maxsize=16)
def _time(move_time: float, bank: float) -> Json:
    return {"move_ms": round(move_time * 1000), "bank_ms": round(bank * 1000)}


def _bot_seed(seed: str, seat: int) -> int:
    """31 bits, which fit a signed integer in every language. They tell nothing about the deal."""
    return int.from_bytes(derive(seed, f"bot {seat}")[:4], "big") >> 1


def start(
    ruleset: Ruleset, seed: str, seat: int, players: int, limits: Limits, parameters: Mapping[str, float] | None = None
) -> Json:
    """The first message of a match. The rules go in as they are stored, so they are not encoded again."""
    own = limits.of_seat(seat)
    message = {
        "type": "start",
        "id": 0,
        "protocol": VERSION,
        "match": match_id(seed),
        "game": ruleset.game,
        "mode": ruleset.mode,
        "seat": seat,
        "players": players,
        "rules": orjson.Fragment(ruleset.rules_json),
        "limits": _time(own.move_time, own.bank),
        "bot_seed": _bot_seed(seed, seat),
    }
    return {**message, "parameters": parameters} if parameters else message


def act(decision: Decision, view: Json, events: list[Json], move_time: float, bank: float) -> Json:
    return {
        "type": "act",
        "id": 0,
        "decision": decision.kind,
        "view": view,
        "events": events,
        "legal": decision.legal,
        "time": _time(move_time, bank),
    }


def end(ranks: list[int], events: list[Json]) -> Json:
    return {"type": "end", "ranks": ranks, "events": events}
