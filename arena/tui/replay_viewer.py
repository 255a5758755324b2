"""Steps through a finished match, with every hand open or as one seat saw it."""

from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Footer, Static

from arena.base.errors import ArenaError
from arena.base.plain_text import plain
from arena.base.terminal import milliseconds
from arena.human import setup
from arena.human.messages import GameSetup
from arena.model.match import MatchRecord, Move
from arena.model.playback import Playback, frames_of
from arena.reports.match import place_in_words, seat_names
from arena.tui.app import ArenaScreen
from arena.tui.dialogs import Ask, Pick, titled
from arena.tui.games.finding import look_of
from arena.tui.games.places import best_first
from arena.tui.logs_page import logs_page
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.speed import Speed
from arena.tui.timeline import Timeline

_TICK_SECONDS = 0.05
_HOW_CHOSEN = {"hinted": "with a hint", "forced": "no choice", "stand-in": "by a stand-in"}


def _without_verb(action: str) -> str:
    """Shortens "play:H12" to "H12". An action of one word stays whole."""
    _, _, rest = action.partition(":")
    return rest or action


class ReplayScreen(ArenaScreen):
    """The replay viewer. `arena.tui.play.game.new_replay_screen` makes one."""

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
        self, record: MatchRecord, ladder: Path | None, new_game_screen: Callable[[GameSetup], ArenaScreen]
    ) -> None:
        """`new_game_screen` makes the screen on which the user plays on, after taking a seat over."""
        super().__init__()
        self._record = record
        self._ladder = ladder
        self._new_game_screen = new_game_screen
        self._look = look_of(record.ruleset.load(), seat_names([seat.bot for seat in record.seats]))
        self._steps = list(Playback.of(record).steps(record.moves))
        self._frames = {seat: frames_of(record, seat) for seat in (None, *range(len(record.seats)))}

        # The number of steps that have been made.
        self.position = 0
        # The seat whose view is shown. None shows all hands.
        self.viewer: int | None = None
        self._playing = False
        self._speed = Speed()
        self._seconds_shown = 0.0

        self._headline = Static(classes="headline")
        self._timeline = Timeline()
        self._table = self._look.table()
        self._hands = Static(id="hands")
        self._story = Static()
        self._story_panel = titled(VerticalScroll(self._story, classes="panel"), "What happened")
        self._decisions = Static()
        self._decisions_panel = VerticalScroll(self._decisions, classes="panel")

    def compose(self) -> ComposeResult:
        yield self._headline
        with Vertical(id="play-area"):
            yield self._timeline
            yield self._table
            yield self._hands
            yield Horizontal(self._story_panel, self._decisions_panel, id="below")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._go_to(self.position)
        self.set_interval(_TICK_SECONDS, self._tick)

    @property
    def _at_end(self) -> bool:
        return self.position == len(self._steps)

    def _tick(self) -> None:
        if self._playing and self.is_active:
            self._seconds_shown += _TICK_SECONDS * self._speed.factor
            if self._seconds_shown >= self._look.dwell(self._frames[None][self.position]):
                self._go_to(self.position + 1)

    def _go_to(self, position: int) -> None:
        self.position = max(0, min(position, len(self._steps)))
        self._seconds_shown = 0.0
        if self._at_end:
            self._playing = False
        self._draw()

    def _draw(self) -> None:
        self._draw_headline()
        self._timeline.share = self.position / len(self._steps)
        self._timeline.refresh()
        frames = self._frames[self.viewer][: self.position + 1]
        self._table.show(frames, None, self.viewer)
        self._hands.update(Content("\n").join(map(self._hand_of, self._seats_in_sight())))
        self._story.update(Content("\n").join(self._look.story(frames, self.viewer)))
        self._story_panel.scroll_end(animate=False)
        self._draw_decisions()

    def _draw_headline(self) -> None:
        frame = self._frames[self.viewer][self.position]
        step = f"step {self.position} of {len(self._steps)}"
        caption = self._look.caption(frame, False)
        state = "playing" if self._playing else "paused"
        view = "all hands" if self.viewer is None else f"as {self._look.names[self.viewer]} saw it"
        facts = f" · {step} · {caption} · {state} {self._speed} · {view}"
        supplies = f" · {self._look.supplies(frame)}"
        self._headline.update(Content.assemble(("Replay", f"bold {GOLD}"), facts, (supplies, MUTED)))

    def _seats_in_sight(self) -> list[int]:
        return list(range(len(self._record.seats))) if self.viewer is None else [self.viewer]

    def _hand_of(self, seat: int) -> Content:
        name = Content(self._look.names[seat]).truncate(14, ellipsis=True, pad=True)
        view = self._frames[seat][self.position].view
        return Content.assemble(name, " ", self._look.hand_line(view))

    def _draw_decisions(self) -> None:
        if self._at_end:
            titled(self._decisions_panel, "Result")
            lines = self._result_lines()
        else:
            titled(self._decisions_panel, "Chosen next")
            lines = self._next_moves_lines()
        self._decisions.update(Content("\n").join(lines))

    def _result_lines(self) -> list[Content]:
        places = []
        for name, seat in best_first(self._record, self._look.names):
            places.append(f"{place_in_words(seat.rank, self._record.lost_by_all)} {name}")
        verdict = self._look.verdict(self._record, self._frames[None][-1])
        return [Content(", ".join(places)).stylize("bold"), *map(Content, verdict)]

    def _next_moves_lines(self) -> list[Content]:
        lines = []
        for move in self._steps[self.position].moves:
            if move.seat in self._seats_in_sight():
                lines += self._move_lines(move)
        return lines or [Content.styled("Another seat's turn.", MUTED)]

    def _move_lines(self, move: Move) -> list[Content]:
        """Tells what was chosen, how, and from which actions, and adds the bot's note."""
        name = self._look.names[move.seat]
        name_style = f"bold {RED}" if move.by == "stand-in" else "bold"
        how = []
        if move.by in _HOW_CHOSEN:
            how.append(_HOW_CHOSEN[move.by])
        if move.ms is not None:
            how.append(milliseconds(move.ms))
        legal = self._steps[self.position].decisions[move.seat].legal
        lines = [
            Content.assemble((name, name_style), f": {self._look.action_words(move.action)}"),
            Content.styled(f"{', '.join(how)}; legal: {' '.join(map(_without_verb, legal))}", MUTED),
        ]
        if move.note:
            lines.append(Content.styled(f"“{plain(move.note)}”", GREEN))
        return lines

    def on_timeline_clicked(self, event: Timeline.Clicked) -> None:
        self._go_to(round(event.share * len(self._steps)))

    def _pause_at(self, position: int) -> None:
        self._playing = False
        self._go_to(position)

    def action_step(self, steps: int) -> None:
        self._pause_at(self.position + steps)

    def action_round(self, direction: int) -> None:
        starts = self._round_starts()
        if direction > 0:
            target = min((start for start in starts if start > self.position), default=self.position)
        else:
            target = max((start for start in starts if start < self.position), default=self.position)
        self._pause_at(target)

    def _round_starts(self) -> list[int]:
        """Lists the positions at which the caption changes, with the first position and the last."""
        captions = [self._look.caption(frame, False) for frame in self._frames[None]]
        changes = [position for position in range(1, len(captions)) if captions[position] != captions[position - 1]]
        return [0, *changes, len(self._steps)]

    def action_jump(self) -> None:
        self.app.push_screen(Ask("Go to", f"The steps run from 0 to {len(self._steps)}.", "step"), self._jump_to)

    def _jump_to(self, typed: list[str] | None) -> None:
        if typed and typed[0].isdecimal():
            # Python refuses to convert thousands of digits, and nine are already past the end.
            self._pause_at(int(typed[0][:9]))

    def action_play(self) -> None:
        self._playing = not self._playing
        starts_over = self._playing and self._at_end
        self._go_to(0 if starts_over else self.position)

    def action_speed(self, change: int) -> None:
        self._speed.change(change)
        self._go_to(self.position)

    def action_view(self) -> None:
        viewers = list(self._frames)
        following = (viewers.index(self.viewer) + 1) % len(viewers)
        self.viewer = viewers[following]
        self._go_to(self.position)

    def action_logs(self) -> None:
        self.app.push_screen(logs_page(self._record, self._seats_in_sight()))

    def action_take_over(self) -> None:
        if self._at_end:
            self.notify("The game is over here. Step back first.")
        elif self.viewer is None:
            self.app.push_screen(Pick("Take over which seat?", self._look.names), self._take_over)
        else:
            self._take_over(self.viewer)

    def _take_over(self, seat: int | None) -> None:
        if seat is None:
            return
        moves_made = sum(len(step.moves) for step in self._steps[: self.position])
        try:
            game_setup = setup.take_over(self._record, moves_made, seat, self._ladder)
            self.app.push_screen(self._new_game_screen(game_setup))
        except ArenaError as error:
            self.show_error(error)
