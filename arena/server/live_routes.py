"""The WebSockets, and the lobby."""

import hmac
import json

import trio
from quart import Quart, abort, websocket

from arena.competition.ladders.folder import Ladder
from arena.model.match import MatchRequest, fresh_seed
from arena.model.ruleset import check_table_size
from arena.programs.manifest import check_name
from arena.server import request_parts
from arena.server.guest_seat import GuestSeat
from arena.server.ladder_reader import LadderReader
from arena.server.relay import Relay
from arena.server.tables import Table
from engine.editions import FIRST_EDITION
from engine.fields import FieldError
from engine.game import Json


def add_live_routes(app: Quart, reader: LadderReader, relay: Relay, nursery: trio.Nursery) -> None:
    tables: dict[str, Table] = {}

    async def run_table(table: Table) -> None:
        try:
            await table.run()
        finally:
            del tables[table.id]

    @app.websocket("/api/feed")
    async def feed() -> None:
        async def discard_input() -> None:
            while True:
                await websocket.receive()

        await websocket.accept()
        async with trio.open_nursery() as listening:
            listening.start_soon(discard_input)
            await relay.show_to(websocket.send)
            listening.cancel_scope.cancel()

    @app.get("/api/tables")
    async def lobby() -> list[Json]:
        return [table.document() for table in tables.values() if table.free]

    @app.post("/api/tables")
    async def open_table() -> tuple[Json, int]:
        wish, best = await request_parts.json_body(), [entry.standing.bot for entry in await reader.entries()]
        names, guests = request_parts.bots_in(wish), wish.get("guests", 1)
        if type(guests) is not int or guests < 1:
            abort(400, "guests must be a whole number, 1 or more.")

        def table_for(ladder: Ladder) -> tuple[MatchRequest, int, float]:
            playing, settings = ladder.playing(), ladder.settings
            chosen = names or [name for name in best if name in playing][: max(0, settings.players[0] - guests)]
            check_table_size(ladder.ruleset, len(chosen) + guests)
            request = MatchRequest(ladder.ruleset, fresh_seed(), ladder.programs_named(chosen), settings.limits)
            return request, settings.tables, settings.grace

        request, most, grace = await reader.with_ladder(table_for)
        if sum(not table.over for table in tables.values()) >= most:
            abort(429, f"This server has {most} tables, and all are taken. Try again later.")
        table = Table(request, guests, grace)
        tables[table.id] = table
        nursery.start_soon(run_table, table)
        return table.document(), 201

    def find_seat(name: str) -> GuestSeat:
        asked = websocket.args
        if not (table := tables.get(name)):
            raise FieldError("", "There is no such table, or its match is over.")
        if key := asked.get("key", "").encode("utf-8", "replace"):
            if not (back := [guest for guest in table.guests if hmac.compare_digest(guest.key.encode(), key)]):
                raise FieldError("", "That is not the key of a seat at this table.")
            return back[0]
        if not table.free:
            raise FieldError("", "That table is full. Open another.")
        edition = max(FIRST_EDITION, asked.get("edition", FIRST_EDITION, int))
        return table.seat(check_name(asked.get("name", "guest"), "name"), asked.get("bot") == "1", edition)

    @app.websocket("/api/tables/<name>/seat")
    async def seat(name: str) -> None:
        await websocket.accept()
        try:
            guest = find_seat(name)
        except FieldError as error:
            await websocket.send(json.dumps({"type": "error", "error": str(error)}))
            # Were we to close first, the reason might be cut off.
            with trio.move_on_after(2):
                await websocket.receive()
            return
        await guest.attend(websocket.args.get("after", 0, int), websocket.send, websocket.receive)
