"""Lists a server's open tables, and seats a person at one."""

import asyncio
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Footer, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import counted, plain
from arena.client.guest import Guest, open_table
from arena.human.messages import GameSetup
from arena.model.match import MatchRequest
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.tui.app import ArenaScreen
from arena.tui.background import in_background
from arena.tui.dialogs import Ask
from arena.tui.palette import GOLD
from arena.tui.play.game import GameScreen
from arena.tui.play.server_link import server_access
from arena.tui.row_list import Cell, Column, RowList
from engine.game import Json

_COLUMNS = (Column("Table", 8), Column("Free", 4, right=True), Column("Guests", 12, 1), Column("Bots", 12, 1))


def _cells(table: Json) -> list[Cell]:
    return [table["table"], str(table["free"]), ", ".join(table["guests"]), ", ".join(table["bots"])]


def _game_setup(start: Json, names: list[str]) -> GameSetup:
    """Describes a server's game to the screen, which needs only the names and the rules."""
    programs = []
    for seat, name in enumerate(names):
        # A program without a command is the person's own seat.
        command = () if seat == start["seat"] else ("elsewhere",)
        programs.append(Program(name, command))
    ruleset = Ruleset.of(start["game"], start["mode"], start["rules"])
    return GameSetup(MatchRequest(ruleset, "", tuple(programs)))


class ServerLobbyScreen(ArenaScreen):
    """The screen that `arena join` opens for a person. The program ends with the one game that they play."""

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
        self._tables = RowList(
            "Open tables", _COLUMNS, _cells, key=lambda each: each["table"], empty="None. Press n to open one."
        )

    def compose(self) -> ComposeResult:
        yield self._headline
        yield self._tables
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._show_in_headline(self._status)
        self.run_worker(self._keep_listing())
        if self._guest.table:
            self.run_worker(self._sit())

    def on_unmount(self) -> None:
        self._guest.close()

    def _show_in_headline(self, words: str) -> None:
        self._headline.update(Content.assemble(("Lobby", f"bold {GOLD}"), f" · {plain(words)}"))

    async def _keep_listing(self) -> None:
        while True:
            try:
                if self._guest.gives_up_at:
                    self._show_in_headline("connection lost: reconnecting…")
                elif self.is_current:
                    self._tables.fill(await in_background(self._guest.client.get, "tables"))
                    self._show_in_headline(self._status)
            except ArenaError as error:
                self._show_in_headline(str(error))
            await asyncio.sleep(1)

    def on_row_list_opened(self, event: RowList.Opened) -> None:
        if not self._guest.table:
            self._guest.table = event.row["table"]
            self.run_worker(self._sit())

    def action_new(self) -> None:
        explanation = "Leave both empty to play the ladder's best bots by yourself."
        dialog = Ask("New table", explanation, "bots, with commas", "guests, you included")
        self.app.push_screen(dialog, self._open_table)

    async def _open_table(self, typed: list[str] | None) -> None:
        if not typed or self._guest.table:
            return
        typed_bots, typed_guests = typed
        bots = [name.strip() for name in typed_bots.split(",") if name.strip()]
        guests = int(typed_guests[:2]) if typed_guests.isdecimal() else 1
        try:
            self._guest.table = await in_background(open_table, self._guest.client, bots, guests)
        except ArenaError as error:
            self.show_error(error)
        else:
            self.run_worker(self._sit())

    async def _sit(self) -> None:
        """Takes a seat at the guest's table, and opens the game when it begins."""
        guest = self._guest
        resumed = bool(guest.key)
        try:
            game_setup = await self._wait_for_start()
        except ArenaError as error:
            guest.table = None
            self._status = f"as {guest.name}"
            self.show_error(error)
            return
        [seat] = game_setup.humans
        game = GameScreen(game_setup, one_off=True, referee=server_access(guest, seat, resumed))
        self.app.push_screen(game, lambda _: self.app.exit())

    async def _wait_for_start(self) -> GameSetup:
        names: list[str] = []
        while True:
            message = await in_background(self._guest.receive)
            if message["type"] == "start":
                return _game_setup(message, names)
            if message["type"] == "seated":
                self._status = f"at table {self._guest.table}, waiting for {counted(message['free'], 'more guest')}"
                self._show_in_headline(self._status)
            names = message.get("names", names)
