"""Shows the result of a person's game, and asks what to do next."""

import asyncio
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.terminal import ordinal
from arena.human import setup
from arena.human.messages import GameSetup
from arena.model.match import MatchRecord
from arena.model.playback import Frame
from arena.reports.match import place_in_words
from arena.tui.app import ArenaScreen
from arena.tui.dialogs import buttons, titled
from arena.tui.games.look import Look
from arena.tui.games.places import best_first
from arena.tui.palette import GOLD, MUTED

_PLACE_WIDTH = 5
_NAME_WIDTH = 20


def _own_result(rank: int, ranks: list[int]) -> str:
    if ranks.count(rank) > 1:
        return f"you share {ordinal(rank)} place"
    if rank == 1:
        return "you win!"
    return f"you take {ordinal(rank)} place"


class EndingScreen(ModalScreen[GameSetup | None]):
    """The dialog at the end of a game. Its result is the rematch, if one is wanted."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rematch"),
        Binding("v", "replay"),
        Binding("q,escape", "close"),
        Binding("enter", "carry_on"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(
        self,
        game_setup: GameSetup,
        record: MatchRecord,
        look: Look,
        *,
        last_frame: Frame,
        one_off: bool,
        new_replay_screen: Callable[[MatchRecord], ArenaScreen],
    ) -> None:
        super().__init__()
        self._game_setup = game_setup
        self._record = record
        self._look = look
        self._last_frame = last_frame
        self._one_off = one_off
        self._new_replay_screen = new_replay_screen

    def compose(self) -> ComposeResult:
        verdict = self._look.verdict(self._record, self._last_frame)
        with titled(VerticalScroll(classes="dialog", can_focus=False), f"Game over: {self._heading()}"):
            yield Static(self._places())
            yield Static(Content("\n".join(["", *verdict])))
            if self._one_off:
                yield buttons(replay="Replay (v)", close="Done (enter)")
            else:
                yield buttons(rematch="Rematch (r)", replay="Replay (v)", close="Quit (q)")

    def _heading(self) -> str:
        """Says how the game ended: for the person if there is only one, and otherwise who won."""
        ranks = [seat.rank for seat in self._record.seats]
        if self._record.lost_by_all:
            return self._look.game.outcomes.after_failure
        if self._record.succeeded and len(ranks) == 1:
            return "you win!"
        humans = self._game_setup.humans
        if len(humans) == 1:
            return _own_result(ranks[humans[0]], ranks)
        winners = [name for name, rank in zip(self._look.names, ranks, strict=True) if rank == 1]
        verb = "wins" if len(winners) == 1 else "share the win"
        return f"{' and '.join(winners)} {verb}"

    def _places(self) -> Content:
        """Makes a line for each seat with its place and its scores, under a line of titles."""
        widths = {key: len(key) + 2 for key in self._record.seats[0].score}
        titles = "".join(key.rjust(width) for key, width in widths.items())
        lines = [Content.styled(" " * (_PLACE_WIDTH + _NAME_WIDTH) + titles, MUTED)]
        for name, seat in best_first(self._record, self._look.names):
            place = place_in_words(seat.rank, self._record.lost_by_all)
            fitted_name = Content(name).truncate(_NAME_WIDTH, ellipsis=True, pad=True)
            scores = "".join(f"{seat.score[key]:>{width}}" for key, width in widths.items())
            line = Content.assemble(place.ljust(_PLACE_WIDTH), fitted_name, scores)
            has_won = seat.rank == 1 and not self._record.lost_by_all
            lines.append(line.stylize(f"bold {GOLD}") if has_won else line)
        return Content("\n").join(lines)

    async def action_rematch(self) -> None:
        if self._one_off:
            return
        try:
            rematch = await asyncio.to_thread(setup.rematch, self._game_setup)
        except ArenaError as error:
            self.notify(plain(str(error)), severity="error", markup=False)
        else:
            self.dismiss(rematch)

    def action_replay(self) -> None:
        self.app.push_screen(self._new_replay_screen(self._record))

    def action_carry_on(self) -> None:
        if self._one_off:
            self.action_close()

    def action_close(self) -> None:
        self.dismiss(None)
