"""What the console shows next: the referee's news, played out at a person's pace."""

from arena.human.messages import News
from arena.model.playback import Frame
from arena.tui.games.look import Look
from engine.game import Json


class Performance:
    def __init__(self, look: Look, humans: list[int], resumed: bool) -> None:
        self._look, self._humans, self._resumed = look, humans, resumed
        self._beats: dict[int | None, list[Frame]] = {}
        self._questions: dict[int, Json] = {}
        self._answered: set[tuple[int, int]] = set()
        self._thinking: list[int] = []
        self._shown_for = 0.0
        self.stand_ins: list[int] = []
        self.away: list[int] = []
        self.position = 0
        # Whose hand is on screen. When people share the terminal, nobody's is until they ask for it.
        self.viewer = humans[0] if len(humans) == 1 else None

    def hear(self, news: News) -> None:
        for viewer, frames in news.frames.items():
            for frame in frames:
                beats = self._beats.setdefault(viewer, [])
                beats += self._look.beats(beats[-1], frame) if beats else [frame]
        self._questions = news.questions
        self._thinking = news.thinking
        self.stand_ins = news.stand_ins
        self.away = news.away
        if self._resumed and self._beats:
            self._resumed = False
            self.skip()

    @property
    def frames(self) -> list[Frame]:
        return self._beats.get(self.viewer, [])[: self.position + 1]

    @property
    def caught_up(self) -> bool:
        """Everything has been shown, and had its time."""
        frames = self._beats.get(None, [])
        return self.position == len(frames) - 1 and self._shown_for >= self._look.dwell(frames[-1])

    def waiting_for(self) -> int | None:
        """The person to ask now. Whoever is looking goes first."""
        seats = [seat for seat, question in self._questions.items() if (seat, question["id"]) not in self._answered]
        if not seats or not self.caught_up:
            return None
        return self.viewer if self.viewer in seats else seats[0]

    def question(self) -> Json | None:
        """The one on screen."""
        seat = self.waiting_for()
        return self._questions[seat] if seat is not None and seat == self.viewer else None

    def mark_answered(self) -> None:
        assert self.viewer is not None
        self._answered.add((self.viewer, self._questions[self.viewer]["id"]))
        self._thinking = [seat for seat in self._thinking if seat != self.viewer]

    def thinking(self) -> list[int] | None:
        """The seats yet to choose, or None if no simultaneous choice is on show."""
        if not self.caught_up or len(deciding := self.frames[-1].deciding) < 2:
            return None
        # A stand-in chooses last, and its seat must not be said to have chosen.
        return [seat for seat in deciding if seat in self._thinking or seat in self.stand_ins]

    def is_open(self, seat: int, question: int) -> bool:
        return seat in self._questions and self._questions[seat]["id"] == question

    def let_pass(self, seconds: float) -> None:
        self._shown_for += seconds
        if self._beats and self._shown_for >= self._look.dwell(self._beats[None][self.position]):
            self.step()

    def step(self) -> None:
        if self.position + 1 >= len(self._beats.get(None, [])):
            self._shown_for = float("inf") if self._beats else 0.0
            return
        self.position, self._shown_for = self.position + 1, 0.0
        # Everyone watches a reveal, so no hand may be open.
        if len(self._humans) > 1 and len(self._beats[None][self.position].decided) > 1:
            self.viewer = None

    def skip(self) -> None:
        while self._beats and not self.caught_up:
            self.step()
