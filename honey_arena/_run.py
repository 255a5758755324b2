"""The protocol, from the bot's side."""

import json
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any, TextIO

from engine.catalog import OUR_GAMES
from engine.editions import FIRST_EDITION
from engine.game import Json
from honey_arena import _general_request

# An action, or an action and a note for the replay.
Choice = str | tuple[str, str]
# Gets a `start` message, and returns the function that answers each `act` message of that match.
MatchStarter = Callable[[Json], Callable[[Json], Choice]]


def serve(start_match: MatchStarter) -> None:
    """Answers the referee's messages until they end. Whatever the bot prints goes to its log."""
    replies = sys.stdout
    with _open_messages() as messages, redirect_stdout(sys.stderr):
        for line in messages:
            if not line.strip():
                continue
            message = json.loads(line)
            if message["type"] == "start":
                answer = start_match(message)
                reply: Json = {"reuse": True}
            elif message["type"] == "act":
                reply = _reply_with(answer(message))
            else:
                continue
            replies.write(json.dumps({"id": message["id"], **reply}) + "\n")
            replies.flush()


def _open_messages() -> TextIO:
    """Opens stdin, or the `.jsonl` file that the program's last argument names, which frees stdin for a debugger."""
    if sys.argv[-1].endswith(".jsonl"):
        return open(sys.argv[-1], encoding="utf-8-sig")
    return open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False)


def _reply_with(choice: Choice) -> Json:
    if isinstance(choice, tuple):
        return {"action": choice[0], "note": choice[1]}
    return {"action": choice}


def by_game(choosers: Mapping[str, Callable[[Any], Choice]]) -> MatchStarter:
    """Hands each match to the function for its game, which gets that game's kind of `Request`."""

    def start_match(start: Json) -> Callable[[Json], Choice]:
        choose = choosers.get(start["game"])
        if choose is None:
            print(f"This bot has no function for {start['game']}, so it takes the first legal action.")
            return lambda act: act["legal"][0]
        read_request = _request_reader(start)
        return lambda act: choose(read_request(act))

    return start_match


def _request_reader(start: Json) -> Callable[[Json], object]:
    """Each of our games has a typed kit, which is loaded only when it is played. Others get the general `Request`."""
    if start["game"] not in OUR_GAMES:
        return _general_request.request_reader(start)
    kit = import_module(f"honey_arena._{start['game']}.request")
    edition = start["rules"].get("edition", FIRST_EDITION)
    if edition > kit.LATEST_EDITION:
        print(f"The rules are edition {edition}, and sample() plays an earlier one. Upgrade Honey Arena.")
    reader: Callable[[Json], object] = kit.request_reader(start, edition)
    return reader
