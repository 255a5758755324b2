"""The result of a person's game, and what to do next."""

import asyncio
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
from arena.tui.dialogs import buttons, titled
from arena.tui.games.look import Look
from arena.tui.palette import GOLD, MUTED


class Ending(ModalScreen[GameSetup | None]):
    """Its result is the rematch, if one is wanted."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rematch"),
        Binding("v", "replay"),
        Binding("q,escape", "close"),
        Binding("enter", "carry_on"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, game_setup: GameSetup, record: MatchRecord, look: Look, last: Frame, one_off: bool) -> None:
        super().__init__()
        self._game_setup, self._record, self._look, self._last, self._one_off = game_setup, record, look, last, one_off

    def compose(self) -> ComposeResult:
        with titled(VerticalScroll(classes="dialog", can_focus=False), f"Game over: {self._heading()}"):
            yield Static(self._places())
            yield Static(Content("\n".join(["", *self._look.verdict(self._record, self._last)])))
            if self._one_off:
                yield buttons(replay="Replay (v)", close="Done (enter)")
            else:
                yield buttons(rematch="Rematch (r)", replay="Replay (v)", close="Quit (q)")

    def _heading(self) -> str:
        humans, ranks = self._game_setup.humans, [seat.rank for seat in self._record.seats]
        if self._record.lost_by_all:
            return self._look.game.outcomes.after_failure
        if self._record.succeeded and len(ranks) == 1:
            return "you win!"
        if len(humans) == 1:
            shared = ranks.count(rank := ranks[humans[0]]) > 1
            return (
                "you win!" if rank == 1 and not shared else f"you {'share' if shared else 'take'} {ordinal(rank)} place"
            )
        winners = [name for name, rank in zip(self._look.names, ranks, strict=True) if rank == 1]
        return f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}"

    def _places(self) -> Content:
        keys = list(self._record.seats[0].score)
        lines = [Content.styled(" " * 25 + "".join(f"{key:>{len(key) + 2}}" for key in keys), MUTED)]
        for name, seat in sorted(zip(self._look.names, self._record.seats, strict=True), key=lambda each: each[1].rank):
            score = "".join(f"{seat.score[key]:>{len(key) + 2}}" for key in keys)
            line = Content(f"{ordinal(seat.rank)}  ") + Content(name).truncate(20, ellipsis=True, pad=True) + score
            lines.append(line.stylize(f"bold {GOLD}") if seat.rank == 1 and not self._record.lost_by_all else line)
        return Content("\n").join(lines)

    async def action_rematch(self) -> None:
        if not self._one_off:
            try:
                self.dismiss(await asyncio.to_thread(setup.rematch, self._game_setup))
            except ArenaError as error:
                self.notify(plain(str(error)), severity="error", markup=False)

    def action_replay(self) -> None:
        from arena.tui.replay_viewer import ReplayScreen

        self.app.push_screen(ReplayScreen(self._record))

    def action_carry_on(self) -> None:
        if self._one_off:
            self.action_close()

    def action_close(self) -> None:
        self.dismiss(None)
