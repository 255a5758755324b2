"""What anyone may read: the JSON API and the web pages."""

import json
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import trio
from quart import Quart, abort, request

from arena.base.errors import ArenaError
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.layout import PLAN
from arena.competition.tournament.proof import proof_file
from arena.formats.documents import entry_document, notes_document, profile_document, public_result, record_for
from arena.server import asking
from arena.server.ladder_reader import Books
from arena.web.site import Site
from engine.game import Json
from ladder.database import StoreError
from ladder.notes import stage_of

_RECENT = 30
_FAR = range(10**9)


def _about(ladder: Ladder) -> Json:
    store, settings = ladder.store, ladder.settings
    matches, deadline = store.match_count(), settings.contest.deadline
    recent = [public_result(json.loads(line)) for line in store.results(max(0, matches - _RECENT))]
    return {
        "version": 1,
        "game": settings.game,
        "mode": settings.mode,
        "players": settings.players,
        "tournament": (ladder.path / PLAN).exists(),
        "deadline": deadline and deadline.isoformat(),
        "matches": matches,
        "paused": store.paused(),
        "freeze": stage_of(store.freeze()),
        "revision": store.revision(),
        "recent": recent[::-1],
    }


async def _chunks_of(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        while chunk := await trio.to_thread.run_sync(file.read, 1 << 18):
            yield chunk


def add_public_routes(app: Quart, books: Books, problem: Callable[[], str | None]) -> None:
    proving = trio.CapacityLimiter(1)

    @app.get("/api/ladder")
    async def about() -> Json:
        return {**await books.with_ladder(_about), "problem": problem()}

    @app.get("/api/health")
    async def health() -> Json:
        try:
            await books.with_ladder(lambda ladder: ladder.store.match_count())
        except (ArenaError, StoreError, OSError):
            abort(503, "The ladder's database cannot be read.")
        if reason := problem():
            abort(503, reason)
        return {"problem": None}

    @app.get("/api/standings")
    async def standings() -> tuple[list[Json], dict[str, str]]:
        offset, limit = asking.number("offset", 0, _FAR), asking.number("limit", 10_000, range(1, 10_001))
        entries = await books.entries()
        return list(map(entry_document, entries[offset : offset + limit])), {"X-Total-Count": str(len(entries))}

    @app.get("/api/notes")
    async def notes() -> Json:
        return notes_document(await books.ask("notes"))

    @app.get("/api/bot")
    async def bot() -> Json:
        name, *_ = await asking.named_bots(books, "name") or abort(400, "Give the bot's name.")
        return profile_document(await books.ask("profile", name))

    @app.get("/api/<any(curves, crosstable):question>")
    async def comparison(question: str) -> Any:
        return await books.ask(question, await asking.named_bots(books))

    @app.get("/api/matches")
    async def matches() -> Json:
        offset, limit = asking.number("offset", 0, _FAR), asking.number("limit", 100, range(1, 1001))
        if (result := request.args.get("result", "any")) not in ("any", "won", "lost"):
            abort(400, "result must be any, won or lost.")
        wanted = await asking.named_bots(books) or None, result, bool(asking.number("faults", 0, range(2)))
        total, found = await books.ask("history", *wanted, limit, offset)
        return {"total": total, "matches": list(map(public_result, found))}

    @app.get("/api/matches/<match>")
    async def one_match(match: str) -> tuple[str, dict[str, str]]:
        return asking.replay_answer(
            record_for(await books.with_ladder(lambda ladder: asking.stored_match(ladder, match)))
        )

    @app.get("/api/tournament")
    async def tournament() -> Any:
        return await books.ask("tournament") or abort(404, "This is a ladder, not a tournament.")

    @app.get("/proof.jsonl")
    async def proof() -> Any:
        path = await books.with_ladder(proof_file, proving) or abort(
            404, "There is a proof only once a tournament is over."
        )
        return _chunks_of(path), {"Content-Type": "application/x-ndjson"}

    @app.get("/")
    @app.get("/<path:path>")
    async def page(path: str = "index.html") -> Any:
        found = await books.with_analyst(lambda *sources: Site(*sources).page(path))
        kind = "text/html; charset=utf-8" if path.endswith(".html") else "application/x-ndjson"
        return (found, {"Content-Type": kind}) if found else abort(404, "There is no such page.")
