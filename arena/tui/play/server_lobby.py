"""A server's lobby, and a person's link to one of its tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Footer, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import counted, plain
from arena.client.guest import Guest, open_table
from arena.human.messages import Choice, GameSetup, News, ToReferee
from arena.model.match import MatchRecord, MatchRequest
from arena.model.playback import Frame
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.tui.app import ArenaScreen
from arena.tui.background import in_background
from arena.tui.dialogs import Ask
from arena.tui.palette import GOLD
from arena.tui.play.game import GameScreen, Venue
from arena.tui.sheet import Cell, Column, Sheet
from engine.game import Json

_COLUMNS = (Column("Table", 8), Column("Free", 4, right=True), Column("Guests", 12, 1), Column("Bots", 12, 1))


def _cells(table: Json) -> list[Cell]:
    return [table["table"], str(table["free"]), ", ".join(table["guests"]), ", ".join(table["bots"])]


class _TableLink:
    """Speaks to the game's screen as the console's own referee does."""

    def __init__(self, guest: Guest, seat: int) -> None:
        self._guest, self._seat = guest, seat
        self._news = News({}, [], {})

    def send(self, message: ToReferee) -> None:
        if isinstance(message, Choice):
            self._guest.send({"id": message.question, "action": message.action})

    async def receive(self) -> News | MatchRecord:
        while not self._guest.record:
            message = await in_background(self._guest.receive)
            if message["type"] == "act":
                self._news = replace(self._news, frames={}, questions={self._seat: message})
            elif message["type"] == "news":
                self._news = self._news_in(message)
            else:
                continue
            return self._news
        return self._guest.record

    def _news_in(self, message: Json) -> News:
        frames = [Frame(**each) for each in message["frames"]]
        thinking = message["thinking"]
        # An older server sends neither.
        stand_ins = message.get("stand_ins", [])
        away = message.get("away", [])
        still_asked = self._seat in thinking and self._seat not in stand_ins and not frames
        questions = self._news.questions if still_asked else {}
        return News({None: frames, self._seat: frames}, thinking, questions, stand_ins, away)


class HallScreen(ArenaScreen):
    HELP = "Open a table to sit down at it. A match begins when all of its guests are there. None is rated."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new", "New table", tooltip="Open a table, with bots of the ladder and seats for other guests."),
        Binding("q,escape", "leave", "Quit", tooltip="Leave."),
    ]

    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self._guest = guest
        self._status = f"as {guest.name}"
        self._headline = Static(classes="headline")
        self._tables = Sheet(
            "Open tables", _COLUMNS, _cells, key=lambda each: each["table"], empty="None. Press n to open one."
        )

    def compose(self) -> ComposeResult:
        yield from (self._headline, self._tables, Footer(compact=True))

    def on_mount(self) -> None:
        self._say(self._status)
        self.run_worker(self._keep_listing())
        if self._guest.table:
            self.run_worker(self._sit())

    def on_unmount(self) -> None:
        self._guest.close()

    def _say(self, words: str) -> None:
        self._headline.update(Content.assemble(("Lobby", f"bold {GOLD}"), f" · {plain(words)}"))

    async def _keep_listing(self) -> None:
        while True:
            try:
                if self._guest.gives_up_at:
                    self._say("the line dropped: reconnecting…")
                elif self.is_current:
                    self._tables.fill(await in_background(self._guest.client.get, "tables"))
                    self._say(self._status)
            except ArenaError as error:
                self._say(str(error))
            await asyncio.sleep(1)

    def on_sheet_opened(self, event: Sheet.Opened) -> None:
        if not self._guest.table:
            self._guest.table = event.row["table"]
            self.run_worker(self._sit())

    def action_new(self) -> None:
        async def open_one(typed: list[str] | None) -> None:
            if typed and not self._guest.table:
                bots = list(filter(None, map(str.strip, typed[0].split(","))))
                guests = int(typed[1][:2]) if typed[1].isdecimal() else 1
                try:
                    self._guest.table = await in_background(open_table, self._guest.client, bots, guests)
                    self.run_worker(self._sit())
                except ArenaError as error:
                    self.complain(error)

        words = "Leave both empty to play the ladder's best bots by yourself."
        self.app.push_screen(Ask("New table", words, "bots, with commas", "guests, you included"), open_one)

    async def _sit(self) -> None:
        guest, resumed = self._guest, bool(self._guest.key)
        names: list[str] = []
        try:
            while (message := await in_background(guest.receive))["type"] != "start":
                if message["type"] == "seated":
                    self._status = f"at table {guest.table}, waiting for {counted(message['free'], 'more guest')}"
                    self._say(self._status)
                names = message.get("names", names)
        except ArenaError as error:
            guest.table = None
            self._status = f"as {guest.name}"
            self.complain(error)
            return
        # The screen needs only names and rules. A program without a command is the person's own seat.
        programs = tuple(
            Program(name, () if seat == message["seat"] else ("elsewhere",)) for seat, name in enumerate(names)
        )
        request = MatchRequest(Ruleset.of(message["game"], message["mode"], message["rules"]), "", programs)

        @asynccontextmanager
        async def link(_: GameSetup) -> AsyncIterator[_TableLink]:
            yield _TableLink(guest, message["seat"])

        venue = Venue(
            link,
            f"Your seat is kept for {guest.grace:g} seconds, and then you forfeit.",
            hints=False,
            resumed=resumed,
            answer_by=lambda: guest.answer_by,
            gives_up_at=lambda: guest.gives_up_at,
        )
        self.app.push_screen(GameScreen(GameSetup(request), one_off=True, venue=venue), lambda _: self.app.exit())
