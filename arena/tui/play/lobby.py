"""Lets a person choose a game, a table size and opponents. Enter deals at once."""

from collections.abc import Callable
from itertools import cycle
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
    """Makes a drop-down list. `options` has the label for each value."""
    choices = [(Content(label), key) for key, label in options.items()]
    return Select(choices, value=value, id=name, allow_blank=False, compact=True)


class LobbyScreen(ArenaScreen):
    """The screen that `arena play` opens when no opponent is named."""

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
        new_game: Callable[[str, str, list[str]], GameSetup],
        unfinished: GameSetup | None,
        on_record: Callable[[MatchRecord], None],
        mode: str | None = None,
    ) -> None:
        """`new_game` sets a game up from a game's name, its mode and the opponents."""
        super().__init__()
        self._game = game
        self._new_game = new_game
        self._unfinished = unfinished
        self._on_record = on_record
        self._mode = find_mode(find_game(game), mode)

    def compose(self) -> ComposeResult:
        with titled(VerticalScroll(classes="dialog", can_focus=False), "Honey Arena"):
            yield Static("Take a seat. You need not know the rules.")
            for label, select in self._selects().items():
                yield Horizontal(Label(label), select, classes="row", id=f"row-{select.id}")
            if self._unfinished:
                names = ", ".join(program.name for program in self._unfinished.request.programs)
                yield Static(Content.styled(f"\nUnfinished: {plain(names, 42)}", MUTED))
                yield buttons(deal="Deal", resume="Continue that game")
            else:
                yield buttons(deal="Deal")
        yield Footer(compact=True)

    def _selects(self) -> dict[str, Select[str]]:
        """Makes the drop-down lists for the chosen game and mode, each under its label."""
        game = find_game(self._game)
        sizes = game.modes[self._mode]
        usual_size = min(_USUAL_SEATS, sizes[-1])
        selects = {
            "Game": _select("game", {name: find_game(name).title for name in game_names()}, game.name),
            "Mode": _select("mode", {mode: mode for mode in game.modes}, self._mode),
            "Seats": _select("seats", {str(size): str(size) for size in sizes}, str(usual_size)),
        }
        rivals = {name: name for name in bundled_for(game.name)}
        rivals[HUMAN] = "a person at this terminal"
        usual_rivals = cycle(name for name in _USUAL_RIVALS if name in rivals)
        for number in range(_MOST_RIVALS):
            selects[f"Opponent {number + 1}"] = _select(f"rival-{number}", rivals, next(usual_rivals))
        return selects

    def _value(self, name: str) -> str:
        return str(self.query_one(f"#{name}", Select).value)

    def _rival_count(self) -> int:
        return int(self._value("seats")) - 1

    async def on_select_changed(self) -> None:
        """Offers the choices that go with the game and the mode, and hides the rows that do not apply."""
        if self._value("game") != self._game:
            self._game = self._value("game")
            self._mode = find_mode(find_game(self._game), None)
            await self._rebuild(focus="#game")
        elif self._value("mode") != self._mode:
            self._mode = self._value("mode")
            await self._rebuild(focus="#mode")
        self.query_one("#row-mode").display = len(find_game(self._game).modes) > 1
        for number in range(_MOST_RIVALS):
            self.query_one(f"#row-rival-{number}").display = number < self._rival_count()

    async def _rebuild(self, focus: str) -> None:
        await self.recompose()
        self.query_one(focus).focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "resume" or self._unfinished is not None

    def action_deal(self) -> None:
        rivals = [self._value(f"rival-{number}") for number in range(self._rival_count())]
        try:
            game_setup = self._new_game(self._game, self._mode, rivals)
            self.app.switch_screen(GameScreen(game_setup, self._on_record))
        except ArenaError as error:
            self.show_error(error)

    def action_resume(self) -> None:
        if self._unfinished:
            self.app.switch_screen(GameScreen(self._unfinished, self._on_record))
