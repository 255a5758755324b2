"""A look for any game, made of its views and its narration. A new game starts from this."""

from collections.abc import Sequence

from textual.content import Content

from arena.base.plain_text import plain
from arena.model.match import MatchRecord
from arena.model.playback import Frame
from arena.tui.games.look import Advice, HandView, Look, TableView
from engine.game import Game, Json

_STORY_LINES = 30


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_in_words(each)}" for key, each in value.items())
    return " | ".join(map(_in_words, value)) if isinstance(value, list) else plain(str(value))


class _Table(TableView):
    DEFAULT_CSS = "_Table { height: 8; padding: 0 1; }"
    _text = ""

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        self._text = "\n".join(f"{key}: {_in_words(value)}" for key, value in frames[-1].view.items())
        self.refresh()

    def render(self) -> Content:
        return Content(self._text)


class _Hand(HandView):
    DEFAULT_CSS = "_Hand { display: none; }"

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        """The table shows all of the view, a hand included."""


class PlainLook(Look):
    def table(self) -> TableView:
        return _Table()

    def hand(self) -> HandView:
        return _Hand()

    def rules(self) -> Content:
        return Content(type(self.game).__doc__ or self.game.title)

    def caption(self, frame: Frame, choosing: bool) -> str:
        return frame.decision or "over"

    def supplies(self, frame: Frame) -> str:
        return self.game.mode

    def glance(self, frame: Frame) -> str:
        return _in_words(frame.view)

    def dwell(self, frame: Frame) -> float:
        return min(2.0, 0.6 * len(frame.events))

    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        return [frame]

    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        events = [event for frame in frames for event in frame.events][-_STORY_LINES:]
        return [Content(line) for event in events for line in self.game.narrate(event, self.names).splitlines()]

    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        return Advice(question["decision"].capitalize(), list(map(self.action_words, options)), Content(""))

    def hand_line(self, view: Json) -> Content:
        return Content(_in_words(view.get("hand", "")))

    def action_words(self, action: str) -> str:
        return plain(action.replace(":", " "))

    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        return [
            f"{name} forfeited ({seat.fault.kind})."
            for name, seat in zip(self.names, record.seats, strict=True)
            if seat.fault
        ]


class FallbackLook(PlainLook):
    """For a game whose own look cannot be imported. Its story begins with the reason."""

    def __init__(self, game: Game, names: Sequence[str], reason: str) -> None:
        super().__init__(game, names)
        self._warning = Content.styled(f"Shown as plain text, since {plain(reason)}", "bold")

    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        return [self._warning, *super().story(frames, seat)]
