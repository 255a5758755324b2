"""The protocol, from the bot's side."""

import json
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from engine.game import Json
from engine.honey.cards import Card
from honey_arena._request import Request
from honey_arena._views import view_from_wire


def run(choose: Callable[[Request], str | tuple[str, str]]) -> None:
    """Play match after match until input ends. `choose` returns an action, or an action and a note.

    Requests come from stdin, or from the file that the program's last argument names if that ends in `.jsonl`,
    which leaves stdin free for a debugger. Whatever `choose` prints goes to the bot's log.
    """
    replies = sys.stdout
    from_file = sys.argv[-1].endswith(".jsonl")
    with (
        open(sys.argv[-1] if from_file else sys.stdin.fileno(), encoding="utf-8-sig", closefd=from_file) as requests,
        redirect_stdout(sys.stderr),
    ):
        match: Json = {}
        for message in map(json.loads, filter(str.strip, requests)):
            if message["type"] == "start":
                match = _lasting_facts(message)
                reply: Json = {"reuse": True}
            elif message["type"] == "act":
                choice = choose(_request(message, match))
                reply = {"action": choice[0], "note": choice[1]} if isinstance(choice, tuple) else {"action": choice}
            else:
                continue
            replies.write(json.dumps({"id": message["id"], **reply}) + "\n")
            replies.flush()


def _lasting_facts(start: Json) -> Json:
    cards = {card["id"]: Card.from_wire(card) for card in start["rules"]["cards"]}
    return {"seat": start["seat"], "cards": cards, "rng": random.Random(start["bot_seed"]), "memory": {}}


def _request(act: Json, match: Json) -> Request:
    time = act["time"]
    view = view_from_wire(act["view"])
    return Request(act["decision"], act["legal"], view, act["events"], time["move_ms"], time["bank_ms"], **match)
