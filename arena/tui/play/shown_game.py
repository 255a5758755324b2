"""Keeps the referee's news, and lets it onto the screen at a pace that a person can follow."""

import math
from typing import NamedTuple

from arena.human.messages import News
from arena.model.playback import Frame
from arena.tui.games.look import Look
from engine.game import Json


class _QuestionKey(NamedTuple):
    """Tells one question from every other of the game."""

    seat: int
    id: int


class ShownGame:
    """All that the referee has told of a game, and how much of that has been shown.

    Bots move in milliseconds, so the screen is often behind. A person is asked only once it has caught up.
    """

    def __init__(self, look: Look, humans: list[int], resumed: bool) -> None:
        self._look = look
        self._humans = humans
        # A game that is resumed begins at its latest frame.
        self._skips_first_news = resumed
        # A frame for each event, as each person may see it. Under None are the frames that everyone may see.
        self._frames_by_viewer: dict[int | None, list[Frame]] = {}
        self._questions: dict[int, Json] = {}
        self._answered: set[_QuestionKey] = set()
        self._thinking: list[int] = []
        self._seconds_shown = 0.0
        self.stand_ins: list[int] = []
        self.away: list[int] = []
        # The index of the frame on screen.
        self.position = 0
        # Whose hand is on screen. When people share the terminal, nobody's is until they ask for it.
        self.viewer = humans[0] if len(humans) == 1 else None

    def take_news(self, news: News) -> None:
        for viewer, frames in news.frames.items():
            for frame in frames:
                self._add_frame(viewer, frame)
        self._questions = news.questions
        self._thinking = news.thinking
        self.stand_ins = news.stand_ins
        self.away = news.away
        if self._skips_first_news and self._public_frames:
            self._skips_first_news = False
            self.skip()

    def _add_frame(self, viewer: int | None, frame: Frame) -> None:
        known = self._frames_by_viewer.setdefault(viewer, [])
        if known:
            known.extend(self._look.beats(known[-1], frame))
        else:
            known.append(frame)

    @property
    def _public_frames(self) -> list[Frame]:
        return self._frames_by_viewer.get(None, [])

    @property
    def frames(self) -> list[Frame]:
        """The viewer's frames, up to the one on screen."""
        return self._frames_by_viewer.get(self.viewer, [])[: self.position + 1]

    @property
    def caught_up(self) -> bool:
        """Whether every frame has been shown, and has had its time."""
        return self.position == len(self._public_frames) - 1 and self._has_had_its_time()

    def _has_had_its_time(self) -> bool:
        return self._seconds_shown >= self._look.dwell(self._public_frames[self.position])

    def waiting_for(self) -> int | None:
        """Returns the seat of the person to ask now. Whoever is looking goes first."""
        seats = [seat for seat in self._questions if self._key_of(seat) not in self._answered]
        if not seats or not self.caught_up:
            return None
        return self.viewer if self.viewer in seats else seats[0]

    def _key_of(self, seat: int) -> _QuestionKey:
        return _QuestionKey(seat, self._questions[seat]["id"])

    def question(self) -> Json | None:
        """Returns the question to show, which is only ever the viewer's own."""
        seat = self.waiting_for()
        if seat is None or seat != self.viewer:
            return None
        return self._questions[seat]

    def mark_answered(self) -> None:
        """Notes that the viewer has answered, before the referee's news says so."""
        assert self.viewer is not None
        self._answered.add(self._key_of(self.viewer))
        self._thinking = [seat for seat in self._thinking if seat != self.viewer]

    def thinking(self) -> list[int] | None:
        """Returns the seats that have yet to choose, or None if no simultaneous choice is on screen."""
        if not self.caught_up:
            return None
        deciding = self.frames[-1].deciding
        if len(deciding) < 2:
            return None
        # A stand-in chooses last, and its seat must not be said to have chosen.
        return [seat for seat in deciding if seat in self._thinking or seat in self.stand_ins]

    def is_open(self, seat: int, question: int) -> bool:
        """Whether the referee still waits for this question's answer."""
        return seat in self._questions and self._questions[seat]["id"] == question

    def advance_by(self, seconds: float) -> None:
        self._seconds_shown += seconds
        if self._public_frames and self._has_had_its_time():
            self.step()

    def step(self) -> None:
        """Shows the next frame. At the last one, it ends the wait for that frame to have its time."""
        frames = self._public_frames
        if not frames:
            self._seconds_shown = 0.0
        elif self.position == len(frames) - 1:
            self._seconds_shown = math.inf
        else:
            self.position += 1
            self._seconds_shown = 0.0
            # Everyone watches a reveal, so no hand may be open.
            is_reveal = len(frames[self.position].decided) > 1
            if is_reveal and len(self._humans) > 1:
                self.viewer = None

    def skip(self) -> None:
        while self._public_frames and not self.caught_up:
            self.step()
