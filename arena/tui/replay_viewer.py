"""Steps through a finished match, with every hand open or through one seat's eyes."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Footer, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.terminal import milliseconds, ordinal
from arena.human import setup
from arena.model.match import MatchRecord, Move
from arena.model.playback import Playback, frames_of
from arena.reports.match import seat_names
from arena.tui.app import ArenaScreen
from arena.tui.dialogs import Ask, Pick, titled
from arena.tui.games.finding import look_of
from arena.tui.logs_page import logs_page
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.play.game import GameScreen

SPEEDS = (0.5, 1, 2, 4, 8)
_TICK = 0.05
_MOVERS = {"hinted": "with a hint", "forced": "no choice", "stand-in": "by a stand-in"}


class Timeline(Widget):
    share = 0.0

    @dataclass
    class Sought(Message):
        share: float

    def render(self) -> Content:
        done = round(self.share * (self.size.width - 1))
        return Content.assemble(("━" * done + "●", GOLD), ("─" * (self.size.width - 1 - done), MUTED))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Sought(event.x / max(1, self.size.width - 1)))


class ReplayScreen(ArenaScreen):
    HELP = "Each step shows the table, and on the right the decisions that were made there. Click the line to jump."
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "step(1)", "Step", key_display="←→", tooltip="One step back or on."),
        Binding("left", "step(-1)", show=False),
        Binding("right_square_bracket", "round(1)", "Round", key_display="[ ]", tooltip="A round back or on."),
        Binding("left_square_bracket", "round(-1)", show=False),
        Binding("home", "step(-1000000)", "Start", show=False, priority=True, tooltip="To the start."),
        Binding("end", "step(1000000)", "End", show=False, priority=True, tooltip="To the end."),
        Binding("g", "jump", "Go to", show=False, tooltip="Go to a step by its number."),
        Binding("space", "play", "Play", tooltip="Play or pause."),
        Binding("plus,equals_sign", "speed(1)", "Faster", show=False, key_display="+", tooltip="Play faster."),
        Binding("minus", "speed(-1)", "Slower", show=False, tooltip="Play slower."),
        Binding("v", "view", "View", tooltip="All hands, or each seat's own view in turn."),
        Binding("l", "logs", "Logs", show=False, tooltip="Each seat's faults and log."),
        Binding("t", "take_over", "Take over", tooltip="Take over from here: play on yourself from this position."),
        Binding("q,escape", "leave", "Close", tooltip="Close the replay."),
    ]

    def __init__(
        self, record: MatchRecord, ladder: Path | None = None, on_record: Callable[[MatchRecord], None] = lambda _: None
    ) -> None:
        """`on_record` gets each game that is taken over from here and finished."""
        super().__init__()
        self._on_record = on_record
        self._record, self._ladder = record, ladder
        self._look = look_of(record.ruleset.load(), seat_names([seat.bot for seat in record.seats]))
        self._steps = list(Playback.of(record).steps(record.moves))
        self._frames = {seat: frames_of(record, seat) for seat in (None, *range(len(record.seats)))}
        self.position = 0
        # None shows all hands.
        self.viewer: int | None = None
        self._playing, self._speed, self._shown_for = False, SPEEDS.index(1), 0.0
        self._table, self._timeline = self._look.table(), Timeline()
        self._headline, self._hands = Static(classes="headline"), Static(id="hands")
        self._story, self._choices = Static(), Static()
        self._chronicle = titled(VerticalScroll(self._story, classes="panel"), "What happened")
        self._decided = VerticalScroll(self._choices, classes="panel")

    def compose(self) -> ComposeResult:
        yield self._headline
        with Vertical(id="felt"):
            yield from (self._timeline, self._table, self._hands)
            yield Horizontal(self._chronicle, self._decided, id="below")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._go_to(0)
        self.set_interval(_TICK, self._tick)

    def _tick(self) -> None:
        if self._playing and self.is_active:
            self._shown_for += _TICK * SPEEDS[self._speed]
            if self._shown_for >= self._look.dwell(self._frames[None][self.position]):
                self._go_to(self.position + 1)

    def _go_to(self, position: int) -> None:
        self.position, self._shown_for = max(0, min(position, len(self._steps))), 0.0
        self._playing &= self.position < len(self._steps)
        look, frames = self._look, self._frames[self.viewer][: self.position + 1]
        eyes = "all hands" if self.viewer is None else f"as {look.names[self.viewer]} saw it"
        state = f"{'playing' if self._playing else 'paused'} {SPEEDS[self._speed]}x"
        where = f" · step {self.position} of {len(self._steps)} · {look.caption(frames[-1], False)} · {state} · {eyes}"
        self._headline.update(
            Content.assemble(("Replay", f"bold {GOLD}"), where, (f" · {look.supplies(frames[-1])}", MUTED))
        )
        self._timeline.share = self.position / len(self._steps)
        self._timeline.refresh()
        self._table.show(frames, None, self.viewer)
        self._hands.update(Content("\n").join(map(self._hand_of, self._seats_in_sight())))
        self._story.update(Content("\n").join(look.story(frames, self.viewer)))
        self._chronicle.scroll_end(animate=False)
        self._draw_decisions()

    def _seats_in_sight(self) -> list[int]:
        return list(range(len(self._record.seats))) if self.viewer is None else [self.viewer]

    def _hand_of(self, seat: int) -> Content:
        name = Content(self._look.names[seat]).truncate(14, ellipsis=True, pad=True)
        return Content.assemble(name, " ", self._look.hand_line(self._frames[seat][self.position].view))

    def _draw_decisions(self) -> None:
        if self.position == len(self._steps):
            places = sorted(zip(self._record.seats, self._look.names, strict=True), key=lambda each: each[0].rank)
            lines = [Content(", ".join(f"{ordinal(seat.rank)} {name}" for seat, name in places)).stylize("bold")]
            lines += map(Content, self._look.verdict(self._record, self._frames[None][-1]))
        else:
            moves = [move for move in self._steps[self.position].moves if move.seat in self._seats_in_sight()]
            lines = [line for move in moves for line in self._about(move)] or [
                Content.styled("Another seat's turn.", MUTED)
            ]
        titled(self._decided, "Result" if self.position == len(self._steps) else "Chosen next")
        self._choices.update(Content("\n").join(lines))

    def _about(self, move: Move) -> list[Content]:
        legal = self._steps[self.position].decisions[move.seat].legal
        how = ", ".join(filter(None, [_MOVERS.get(move.by), milliseconds(move.ms) if move.ms is not None else None]))
        name = (self._look.names[move.seat], f"bold {RED}" if move.by == "stand-in" else "bold")
        return [
            Content.assemble(name, f": {self._look.action_words(move.action)}"),
            Content.styled(f"{how}; legal: {' '.join(action.partition(':')[2] or action for action in legal)}", MUTED),
            *([Content.styled(f"“{plain(move.note)}”", GREEN)] if move.note else []),
        ]

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        self._go_to(round(event.share * len(self._steps)))

    def action_step(self, steps: int) -> None:
        self._playing = False
        self._go_to(self.position + steps)

    def action_round(self, direction: int) -> None:
        captions = [self._look.caption(frame, False) for frame in self._frames[None]]
        starts = [0, *(at for at in range(1, len(captions)) if captions[at] != captions[at - 1]), len(self._steps)]
        ahead = [at for at in starts[::direction] if (at - self.position) * direction > 0]
        self.action_step(ahead[0] - self.position if ahead else 0)

    def action_jump(self) -> None:
        def go(typed: list[str] | None) -> None:
            if typed and typed[0].isdecimal():
                self.action_step(int(typed[0][:9]) - self.position)

        self.app.push_screen(Ask("Go to", f"The steps run from 0 to {len(self._steps)}.", "step"), go)

    def action_play(self) -> None:
        self._playing = not self._playing
        self._go_to(self.position % len(self._steps) if self._playing else self.position)

    def action_speed(self, change: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + change))
        self._go_to(self.position)

    def action_view(self) -> None:
        viewers = list(self._frames)
        self.viewer = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]
        self._go_to(self.position)

    def action_logs(self) -> None:
        self.app.push_screen(logs_page(self._record, self._seats_in_sight()))

    def action_take_over(self) -> None:
        if self.position == len(self._steps):
            self.notify("The game is over here. Step back first.")
        elif self.viewer is None:
            self.app.push_screen(Pick("Take over which seat?", self._look.names), self._take_over)
        else:
            self._take_over(self.viewer)

    def _take_over(self, seat: int | None) -> None:
        if seat is not None:
            moves = sum(len(step.moves) for step in self._steps[: self.position])
            try:
                self.app.push_screen(
                    GameScreen(setup.take_over(self._record, moves, seat, self._ladder), self._on_record, one_off=True)
                )
            except ArenaError as error:
                self.complain(error)
