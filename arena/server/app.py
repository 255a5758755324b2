"""The web application: its routes, its errors, and its bound on connections."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

import trio
from quart import Response, has_request_context, request, websocket
from quart_trio import QuartTrio
from werkzeug.exceptions import HTTPException

from arena.base.errors import ArenaError, WrongCall
from arena.base.plain_text import plain
from arena.base.terminal import warn
from arena.competition.ladders.settings import Settings
from arena.programs.archives import BadArchive
from arena.server.entrant_routes import add_entrant_routes
from arena.server.ladder_reader import LadderReader
from arena.server.live_routes import add_live_routes
from arena.server.public_routes import PublicRoutes
from arena.server.relay import Relay
from arena.server.submissions import Intake
from engine.fields import FieldError
from ladder.database import StoreError
from ladder.entrants import Refused, TooOften

_OWN = ("/api/me", "/api/submissions", "/api/challenges")
# No script runs on any page, so even a name that slipped through as HTML could do nothing.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_app(
    reader: LadderReader,
    intake: Intake,
    relay: Relay,
    contest: Settings,
    nursery: trio.Nursery,
    problem: Callable[[], str | None] = lambda: None,
) -> QuartTrio:
    """`problem` says why no matches are being played, if something is wrong."""
    app = QuartTrio(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=contest.upload << 20, RESPONSE_TIMEOUT=60)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    PublicRoutes(reader, problem).add_to(app)
    add_entrant_routes(app, reader, intake)
    add_live_routes(app, reader, relay, nursery)

    @app.after_request
    async def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    async def explain(error: Exception) -> tuple[Any, int, dict[str, str]]:
        path = request.path if has_request_context() else websocket.path
        words, status = _explained(error, reader, path)
        if path.startswith("/api/"):
            return {"error": words}, status, {}
        return words, status, {"Content-Type": "text/plain; charset=utf-8"}

    for kind in (HTTPException, ArenaError, FieldError, Refused, StoreError, OSError, trio.TooSlowError):
        app.register_error_handler(kind, explain)
    app.asgi_app = _bounded(app.asgi_app, contest)  # type: ignore[method-assign]
    return app


def _explained(error: Exception, reader: LadderReader, path: str) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        return error.description or error.name, error.code or 500
    if isinstance(error, trio.TooSlowError):
        return "The request took too long. Try again.", 408
    # A message that names the ladder's files is the organizer's to read.
    if isinstance(error, BadArchive | FieldError | Refused | WrongCall) and str(reader.folder) not in str(error):
        return str(error), 429 if isinstance(error, TooOften) else 400
    warn(f"{plain(path, 80)} failed: {error}")
    return "The server has a problem of its own, which costs you nothing. Tell the organizer, and try again later.", 500


def _bounded(application: Any, contest: Settings) -> Any:
    """Spectators, and requests with a token, are counted apart, so that no crowd can keep an entrant out."""
    open_now: Counter[str] = Counter()

    async def bounded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await application(scope, receive, send)
            return
        kind = "spectators" if scope["type"] == "websocket" and scope["path"] == "/api/feed" else "connections"
        pool = (
            "entrants"
            if scope["type"] == "http" and b"authorization" in dict(scope["headers"]) and scope["path"].startswith(_OWN)
            else kind
        )
        if open_now[pool] >= getattr(contest, kind):
            prefix = "websocket." * (scope["type"] == "websocket")
            words = {"error": f"The server has its limit of {getattr(contest, kind)} {kind}. Try again shortly."}
            await send(
                {
                    "type": f"{prefix}http.response.start",
                    "status": 503,
                    "headers": [(b"content-type", b"application/json")],
                }
            )
            await send({"type": f"{prefix}http.response.body", "body": json.dumps(words).encode()})
            return
        open_now[pool] += 1
        try:
            await application(scope, receive, send)
        finally:
            open_now[pool] -= 1

    return bounded
