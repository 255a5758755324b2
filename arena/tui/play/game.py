"""The screen of a person at the table."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, OptionList, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.human.link import Link, open_link
from arena.human.messages import Choice, GameSetup, Hint, HintRequest, News
from arena.model.match import MatchRecord
from arena.reports.match import seat_names
from arena.tui.app import ArenaScreen
from arena.tui.dialogs import Confirm, Page, titled
from arena.tui.games.finding import look_of
from arena.tui.games.look import HandView
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.play.ending import Ending
from arena.tui.play.handover import Curtain
from arena.tui.play.performance import Performance
from arena.tui.play.turn import Turn
from arena.tui.story import Story

_TICK = 0.05
_TOO_LATE = "Your time ran out, and a stand-in chose for you."


@dataclass(frozen=True)
class Venue:
    """Where the referee is."""

    link: Callable[[GameSetup], AbstractAsyncContextManager[Link]] = open_link
    on_leaving: str = "The game is saved, and `arena play --resume` goes on from here."
    hints: bool = True
    resumed: bool = False
    # A server keeps the clock itself. This says when the open question's time ends, on `time.monotonic`.
    answer_by: Callable[[], float | None] = lambda: None
    # While the line to a server is down: when the seat is given up.
    gives_up_at: Callable[[], float | None] = lambda: None


_HERE = Venue()


def _seconds_until(moment: float) -> int:
    return max(0, math.ceil(moment - time.monotonic()))


class GameScreen(ArenaScreen):
    HELP = "Pick with a digit, an arrow or a click, and confirm with Enter or a second click. Press r for the rules."
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (28, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("1", "pick(0)", "Pick", key_display="1-9"),
        *(Binding(str(digit), f"pick({digit - 1})", show=False) for digit in range(2, 10)),
        Binding("left,up", "move(-1)", show=False),
        Binding("right,down", "move(1)", show=False),
        Binding(
            "enter", "confirm", "Confirm", tooltip="Confirm the pick. While a round plays out, show its next step."
        ),
        Binding("space", "skip", "Skip", tooltip="Skip to your next choice."),
        Binding("h", "hint", "Hint", tooltip="Ask the search bot. The replay marks the move as hinted."),
        Binding("r", "rules", "Rules", tooltip="The rules on one page."),
        Binding("escape", "back", show=False),
        Binding("q", "ask_to_quit", "Quit", tooltip="Leave the table. The game is saved."),
    ]

    def __init__(
        self,
        game_setup: GameSetup,
        on_record: Callable[[MatchRecord], None] = lambda _: None,
        *,
        one_off: bool = False,
        venue: Venue = _HERE,
    ) -> None:
        """A game that is `one_off` offers no rematch."""
        super().__init__()
        self.game_setup, self._on_record, self._one_off = game_setup, on_record, one_off
        self._venue, request = venue, game_setup.request
        self.look = look_of(request.ruleset.load(), seat_names([program.name for program in request.programs]))
        self.performance = Performance(self.look, game_setup.humans, resumed=venue.resumed or bool(request.history))
        self.turn: Turn | None = None
        self.record: MatchRecord | None = None
        self._link: Link | None = None
        self._trouble = ""
        # Set while the hand-over or the ending is up. A tick can fall between its closing and our hearing of that.
        self._covered = False
        self._warned_unsaved = False
        self._notice = Static(id="notice")
        self._notice.display = False
        self._drawn: object = None
        self._table, self._hand = self.look.table(), self.look.hand()
        self._headline, self._story, self._about = Static(classes="headline"), Story(), Static()
        self._options = OptionList(id="options", compact=True)
        self._options.can_focus = False
        self._advice = VerticalScroll(self._options, self._about, id="advice", classes="panel", can_focus=False)
        self._chronicle = titled(VerticalScroll(self._story, classes="panel", can_focus=False), "What happened")

    def compose(self) -> ComposeResult:
        yield self._headline
        with Vertical(id="felt"):
            yield self._notice
            yield self._table
            yield self._hand
            yield Horizontal(self._chronicle, self._advice, id="below")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.run_worker(self._follow_referee())
        self.set_interval(_TICK, self._tick)

    async def _follow_referee(self) -> None:
        try:
            async with self._venue.link(self.game_setup) as self._link:
                while not isinstance(message := await self._link.receive(), MatchRecord):
                    if isinstance(message, News):
                        self._hear(message)
                    elif self.turn and (self.turn.seat, self.turn.id) == (message.seat, message.question):
                        self._take_hint(self.turn, message)
        except ArenaError as error:
            self.turn = None
            self._trouble = f"{error} {self._venue.on_leaving} Press q."
        else:
            self.record = message
            self._on_record(message)

    def _hear(self, news: News) -> None:
        self.performance.hear(news)
        if self.turn and not self.performance.is_open(self.turn.seat, self.turn.id):
            self.notify(_TOO_LATE, severity="warning")
            self.turn = None
        if news.unsaved and not self._warned_unsaved:
            self._warned_unsaved = True
            self.complain("This game cannot be saved, so leaving it would lose it. Check the free disk space.")

    def _take_hint(self, turn: Turn, hint: Hint) -> None:
        turn.hint = hint.note
        if hint.action:
            turn.point_at(hint.action)
            turn.hint = f"Hint: number {turn.picked + 1}."

    def _tick(self) -> None:
        if self.turn and time.monotonic() >= self.turn.deadline:
            self.notify(_TOO_LATE, severity="warning")
            self._answer(None)
        if self.is_active:
            self.performance.let_pass(_TICK)
            self._settle()

    def _settle(self) -> None:
        """Bring the screen in line with the performance."""
        if self._covered:
            return
        show = self.performance
        seat, question = show.waiting_for(), show.question()
        if seat is not None and question is None:
            show.viewer = None
            self._covered = True
            self.app.push_screen(Curtain(self.look.names[seat]), lambda _: self._hand_over(seat))
        elif seat is not None and question and not self.turn and not self._trouble:
            self.turn = Turn(seat, question["id"], question["legal"], self.look.menu_of)
            self.turn.deadline = time.monotonic() + (self.game_setup.human_time or math.inf)
        self._draw()
        if self.record and show.caught_up:
            self._covered = True
            self.app.push_screen(
                Ending(self.game_setup, self.record, self.look, show.frames[-1], self._one_off), self._go_on
            )

    def _hand_over(self, seat: int) -> None:
        self.performance.viewer = seat
        self._covered = False

    def _go_on(self, rematch: GameSetup | None) -> None:
        if rematch:
            self.app.switch_screen(GameScreen(rematch, self._on_record))
        else:
            self.action_leave()

    def _seconds_left(self) -> int | None:
        # A server's clock stands still while the line is down.
        if not self.turn or self._venue.gives_up_at():
            return None
        deadline = self._venue.answer_by() or self.turn.deadline
        return _seconds_until(deadline) if deadline < math.inf else None

    def _absences(self) -> str:
        show = self.performance
        if gives_up_at := self._venue.gives_up_at():
            return f"The line dropped: reconnecting… Your seat is kept for {_seconds_until(gives_up_at)} s."
        names = self.look.names
        away = [f"{names[seat]} has lost the line." for seat in show.away if seat not in show.stand_ins]
        replaced = [names[seat] for seat in show.stand_ins]
        return " ".join([*away, f"A stand-in plays for {', '.join(replaced)}."] if replaced else away)

    def _draw(self) -> None:
        show, turn = self.performance, self.turn
        left = self._seconds_left()
        absences = self._absences()
        scene = (
            show.position,
            show.viewer,
            show.thinking(),
            turn and (turn.id, turn.menu, turn.picked, turn.hint),
            left,
            absences,
            self._trouble,
        )
        if not (frames := show.frames) and not self._trouble:
            self._headline.update(f"{self.look.game.title} · dealing…")
        if scene == self._drawn or not (frames or self._trouble):
            return
        self._drawn = scene
        self._notice.display = bool(absences)
        self._notice.update(Content.styled(absences, f"bold {RED}"))
        self._draw_advice()
        if not frames:
            return
        countdown = (
            Content.styled(f" · {left} s left", f"bold {RED if left <= 5 else GREEN}") if left is not None else ""
        )
        progress = f" · {self.look.caption(frames[-1], show.thinking() is not None)}"
        rated = " · rated" if self.game_setup.ladder else ""
        title = (self.look.game.title, f"bold {GOLD}")
        self._headline.update(
            Content.assemble(title, rated, progress, countdown, (f" · {self.look.supplies(frames[-1])}", MUTED))
        )
        self._table.show(frames, show.thinking(), show.viewer)
        self._hand.show(frames[-1].view, *((turn.options, turn.options[turn.picked]) if turn else ()))
        self._story.update(Content("\n").join(self.look.story(frames, show.viewer)))
        self._chronicle.scroll_end(animate=False)

    def _draw_advice(self) -> None:
        turn, question = self.turn, self.performance.question()
        self._options.display = False
        self._table.light(())
        if self._trouble:
            titled(self._advice, "The game cannot go on")
            self._about.update(Content.styled(plain(self._trouble), RED))
        elif turn and question:
            advice = self.look.advise(question, turn.options, turn.options[turn.picked], turn.seat)
            titled(
                self._advice,
                advice.title,
                turn.hint or ("esc goes back" if turn.menu else "a digit picks, Enter confirms"),
            )
            self._table.light(advice.lit)
            labels = [
                f"{'›' if index == turn.picked else ' '} {index + 1 if index < 9 else ' '}  {label}"
                for index, label in enumerate(advice.options)
            ]
            self._options.set_options(map(Content, labels))
            self._options.display, self._options.highlighted = bool(labels), turn.picked if labels else None
            self._about.update(advice.about_picked)
        else:
            titled(self._advice, "Waiting")
            self._about.update(Content.styled("The others are playing.\n\nSpace skips to your next choice.", MUTED))

    def _answer(self, action: str | None) -> None:
        if self.turn and self._link and not self._trouble:
            self._link.send(Choice(self.turn.seat, self.turn.id, action))
            self.performance.mark_answered()
            self.turn = None

    def action_pick(self, index: int) -> None:
        self.action_skip()
        if self.turn and index < len(self.turn.options):
            self.turn.picked = index
            self._draw()

    def action_move(self, step: int) -> None:
        if self.turn:
            self.action_pick((self.turn.picked + step) % len(self.turn.options))

    def action_confirm(self) -> None:
        if not self.turn:
            self.performance.step()
        elif action := self.turn.confirm():
            self._answer(action)
        self._settle_if_active()

    def action_back(self) -> None:
        if self.turn and self.turn.menu:
            self.turn.back()
        else:
            self.action_ask_to_quit()

    def action_skip(self) -> None:
        self.performance.skip()
        self._settle_if_active()

    def _settle_if_active(self) -> None:
        if self.is_active:
            self._settle()

    def _clicked(self, index: int) -> None:
        if self.turn and self.turn.picked == index:
            self.action_confirm()
        else:
            self.action_pick(index)

    def on_hand_view_clicked(self, event: HandView.Clicked) -> None:
        if self.turn and event.action in self.turn.options:
            self._clicked(self.turn.options.index(event.action))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._clicked(event.option_index)

    def action_hint(self) -> None:
        if self.game_setup.ladder or not self._venue.hints:
            self.notify("There are no hints in a rated game, nor at a server's table.")
        elif self.turn and self._link and not self.turn.hint:
            self.turn.hint = "Thinking…"
            self._link.send(HintRequest(self.turn.seat, self.turn.id))

    def action_rules(self) -> None:
        self.app.push_screen(Page(f"How to play {self.look.game.title}", self.look.rules()))

    def action_ask_to_quit(self) -> None:
        question = self._venue.on_leaving
        self.app.push_screen(Confirm("Leave the table?", question), lambda sure: self.action_leave() if sure else None)
