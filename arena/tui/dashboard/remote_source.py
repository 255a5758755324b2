"""The dashboard's facts, from a server."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from arena.base.errors import ArenaError
from arena.client.client import MAX_ANSWER_BYTES, Client, NotFound
from arena.client.notes import fetch_notes
from arena.formats import replay
from arena.formats.documents import entries_from, profile_from
from arena.model.match import MatchRecord
from arena.tui.background import in_background
from arena.tui.dashboard.source import Pulse, Source
from engine.catalog import find_game
from engine.fields import FieldError
from engine.game import Json

_PAGE = 1000
_MOST_NAMES = 100


class RemoteSource(Source):
    def __init__(self, client: Client) -> None:
        self._client = client
        about = client.get("ladder")
        self.is_tournament = about["tournament"]
        try:
            self.game = find_game(about["game"])
        except FieldError as error:
            raise ArenaError(f"The server's game is needed here too, but {error}") from None

    async def ask(self, question: str, *arguments: Any) -> Any:
        return await in_background(self._ask, question, *arguments)

    def _ask(self, question: str, *arguments: Any) -> Any:
        get = self._client.get
        match question, *arguments:
            case ["entries"]:
                return entries_from(get("standings"))
            case ["notes"]:
                return fetch_notes(self._client)
            case "profile", name:
                return profile_from(get("bot", name=name))
            case "history", *_:
                return self._history(*arguments)
            case _, names:
                return get(question, bot=names[:_MOST_NAMES])
        return get(question)

    def _history(self, names: list[str] | None, outcome: str, only_faults: bool, most: int) -> tuple[int, list[Json]]:
        query = {"bot": (names or [])[:_MOST_NAMES], "result": outcome, "faults": int(only_faults)}
        found: list[Json] = []
        total = int(names != [])
        while len(found) < min(total, most):
            page = self._client.get("matches", **query, offset=len(found), limit=min(_PAGE, most - len(found)))
            total, found = page["total"] if page["matches"] else len(found), found + page["matches"]
        return total, found

    async def pulse(self) -> Pulse:
        about = await in_background(self._client.get, "ladder")
        return Pulse(about["matches"], about["paused"], about["revision"], about["recent"], about.get("freeze"))

    async def replay(self, match: str) -> MatchRecord | None:
        with suppress(NotFound):
            return replay.from_document(await in_background(self._client.get, f"matches/{match}"), f"Match {match}")
        return None

    async def events(self) -> AsyncIterator[Json]:
        client = self._client
        try:
            line = await connect(
                client.socket_url("feed"), proxy=client.proxy, max_size=MAX_ANSWER_BYTES, close_timeout=0.2
            )
        except (OSError, WebSocketException) as error:
            raise client.socket_failure(error) from None
        with suppress(OSError, WebSocketException):
            async with line:
                async for lines in line:
                    for each in str(lines).split("\n"):
                        if each:
                            yield json.loads(each)
