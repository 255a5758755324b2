"""Reads a request: its token, its query and its body."""

import json

import trio
from quart import abort, request

from arena.competition.ladders.folder import Ladder
from arena.formats import replay
from arena.model.match import MatchRecord
from arena.server.ladder_reader import Books
from engine.game import Json
from ladder.entrants import Entrants

MOST_NAMES = 100
_MAX_JSON_BYTES, _JSON_SECONDS = 8192, 5


async def entrant(books: Books) -> str:
    token = request.headers.get("Authorization", "").partition(" ")[2].strip()
    if not (name := await books.with_ladder(lambda ladder: Entrants(ladder.store).holder_of(token))):
        abort(401, "This needs a good token, and that one is missing, wrong or revoked. Ask the organizer for yours.")
    return name


def number(name: str, usual: int, allowed: range) -> int:
    typed = request.args.get(name, str(usual))
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 12 and int(typed) in allowed):
        abort(400, f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(typed)


async def named_bots(books: Books, key: str = "bot") -> list[str]:
    names, known = request.args.getlist(key), {entry.standing.bot for entry in await books.entries()}
    if len(names) > MOST_NAMES:
        abort(400, f"Name at most {MOST_NAMES} bots.")
    return [name for name in names if name in known] or ([] if not names else abort(404, "There is no such bot."))


async def body(most: int) -> bytes:
    received = bytearray()
    if (request.content_length or 0) <= most:
        async for chunk in request.body:
            received += chunk
            if len(received) > most:
                break
    if max(request.content_length or 0, len(received)) > most:
        abort(413, f"That is more than the limit of {most:,} bytes. Send less.")
    return bytes(received)


async def json_body() -> Json:
    try:
        with trio.fail_after(_JSON_SECONDS):
            document = json.loads(await body(_MAX_JSON_BYTES))
    except (ValueError, RecursionError):
        document = None
    return document if isinstance(document, dict) else abort(400, "The body must be one JSON object.")


def names_in(document: Json) -> list[str]:
    names = document.get("bots", [])
    if not isinstance(names, list) or not all(isinstance(name, str) and name.isprintable() for name in names):
        abort(400, "bots must be a list of names.")
    return names


def stored_match(ladder: Ladder, match: str) -> MatchRecord:
    """Only a match that is over is in the store."""
    if not (match.isascii() and ladder.store.replay(match)):
        abort(404, "There is no such match, or it is not over, or its replay has been dropped to save space.")
    return ladder.replay(match)


def replay_answer(record: MatchRecord) -> tuple[str, dict[str, str]]:
    return replay.to_line(record) + "\n", {"Content-Type": "application/json"}
