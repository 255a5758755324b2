"""Chooses a game, a table size and opponents. Enter deals at once."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Label, Select, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.human.messages import GameSetup
from arena.model.match import MatchRecord
from arena.programs.finding import HUMAN, bundled_for
from arena.tui.app import ArenaScreen
from arena.tui.dialogs import buttons, titled
from arena.tui.palette import MUTED
from arena.tui.play.game import GameScreen
from engine.catalog import find_game, find_mode, game_names

_MOST_RIVALS = 5
_USUAL_SEATS = 3
# Gentle ones first, for a first game.
_USUAL_RIVALS = ("glutton", "random", "reader", "greedy")


def _select(name: str, options: dict[str, str], value: str) -> Select[str]:
    choices = [(Content(label), key) for key, label in options.items()]
    return Select(choices, value=value, id=name, allow_blank=False, compact=True)


class LobbyScreen(ArenaScreen):
    HELP = "Choose who sits at the table, and deal. The game explains itself as it goes."
    AUTO_FOCUS = "#deal"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
        Binding("d", "deal", "Deal", tooltip="Start the game."),
        Binding("c", "resume", "Continue", tooltip="Go on with your unfinished game."),
        Binding("q,escape", "leave", "Quit", tooltip="Leave."),
    ]

    def __init__(
        self,
        game: str,
        seat_me: Callable[[str, str, list[str]], GameSetup],
        unfinished: GameSetup | None,
        on_record: Callable[[MatchRecord], None],
        mode: str | None = None,
    ) -> None:
        """`seat_me` sets a game up from a game's name, its mode and the opponents."""
        super().__init__()
        self._game, self._seat_me, self._unfinished, self._on_record = game, seat_me, unfinished, on_record
        self._mode = find_mode(find_game(game), mode)

    def compose(self) -> ComposeResult:
        game = find_game(self._game)
        sizes = game.modes[self._mode]
        rivals = {name: name for name in bundled_for(game.name)} | {HUMAN: "a person at this terminal"}
        usual = [name for name in _USUAL_RIVALS if name in rivals]
        rows = {
            "Game": _select("game", {name: find_game(name).title for name in game_names()}, game.name),
            "Mode": _select("mode", {mode: mode for mode in game.modes}, self._mode),
            "Seats": _select("seats", {str(size): str(size) for size in sizes}, str(min(_USUAL_SEATS, sizes[-1]))),
            **{f"Opponent {n + 1}": _select(f"rival-{n}", rivals, usual[n % len(usual)]) for n in range(_MOST_RIVALS)},
        }
        with titled(VerticalScroll(classes="dialog", can_focus=False), "Honey Arena"):
            yield Static("Take a seat. You need not know the rules.")
            for label, select in rows.items():
                yield Horizontal(Label(label), select, classes="row", id=f"row-{select.id}")
            if self._unfinished:
                names = ", ".join(program.name for program in self._unfinished.request.programs)
                yield Static(Content.styled(f"\nUnfinished: {plain(names, 42)}", MUTED))
            yield buttons(deal="Deal", **({"resume": "Continue that game"} if self._unfinished else {}))
        yield Footer(compact=True)

    def _value(self, name: str) -> str:
        return str(self.query_one(f"#{name}", Select).value)

    async def on_select_changed(self) -> None:
        if (self._value("game"), self._value("mode")) != (self._game, self._mode):
            changed = "game" if self._value("game") != self._game else "mode"
            self._game = self._value("game")
            self._mode = find_mode(find_game(self._game), self._value("mode") if changed == "mode" else None)
            await self.recompose()
            self.query_one(f"#{changed}").focus()
        self.query_one("#row-mode").display = len(find_game(self._game).modes) > 1
        for number in range(_MOST_RIVALS):
            self.query_one(f"#row-rival-{number}").display = number + 1 < int(self._value("seats"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or self._unfinished is not None

    def action_deal(self) -> None:
        rivals = [self._value(f"rival-{number}") for number in range(int(self._value("seats")) - 1)]
        try:
            self.app.switch_screen(GameScreen(self._seat_me(self._game, self._mode, rivals), self._on_record))
        except ArenaError as error:
            self.complain(error)

    def action_resume(self) -> None:
        if self._unfinished:
            self.app.switch_screen(GameScreen(self._unfinished, self._on_record))
