"""The protocol, from the bot's side."""

import json
import random
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from engine.editions import FIRST_EDITION
from engine.game import Json

Choice = str | tuple[str, str]
# Gets a `start`, and returns the function that answers each `act` of that match.
Seating = Callable[[Json], Callable[[Json], Choice]]


def serve(sit: Seating) -> None:
    """Requests come from stdin, or from the file that the program's last argument names if that ends in `.jsonl`,
    which leaves stdin free for a debugger. Whatever the bot prints goes to its log.
    """
    replies = sys.stdout
    from_file = sys.argv[-1].endswith(".jsonl")
    with (
        open(sys.argv[-1] if from_file else sys.stdin.fileno(), encoding="utf-8-sig", closefd=from_file) as requests,
        redirect_stdout(sys.stderr),
    ):
        for message in map(json.loads, filter(str.strip, requests)):
            if message["type"] == "start":
                answer = sit(message)
                reply: Json = {"reuse": True}
            elif message["type"] == "act":
                choice = answer(message)
                reply = {"action": choice[0], "note": choice[1]} if isinstance(choice, tuple) else {"action": choice}
            else:
                continue
            replies.write(json.dumps({"id": message["id"], **reply}) + "\n")
            replies.flush()


def by_game(choosers: Mapping[str, Callable[[Any], Choice]]) -> Seating:
    def sit(start: Json) -> Callable[[Json], Choice]:
        if (choose := choosers.get(start["game"])) is None:
            print(f"This bot has no function for {start['game']}, so it takes the first legal action.")
            return lambda act: act["legal"][0]
        kit = import_module(f"honey_arena._{start['game']}.request")
        edition = start["rules"].get("edition", FIRST_EDITION)
        if edition > kit.LATEST_EDITION:
            print(f"The rules are edition {edition}, and sample() plays an earlier one. Upgrade Honey Arena.")
        lasting = {
            "seat": start["seat"],
            "edition": edition,
            "rng": random.Random(start["bot_seed"]),
            "memory": {},
            **kit.rules_of(start),
        }
        return lambda act: choose(
            kit.Request(
                act["decision"],
                act["legal"],
                kit.view_from_wire(act["view"]),
                act["events"],
                act["time"]["move_ms"],
                act["time"]["bank_ms"],
                **lasting,
            )
        )

    return sit
