"""Shows how far a replay has come."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from arena.tui.palette import GOLD, MUTED


class Timeline(Widget):
    """A line with a dot on it. `share` is the dot's place, from 0 at the left end to 1 at the right."""

    share = 0.0

    @dataclass
    class Clicked(Message):
        """The user has clicked the line at this share of its length."""

        share: float

    def render(self) -> Content:
        length = self.size.width - 1
        done = round(self.share * length)
        return Content.assemble(("━" * done + "●", GOLD), ("─" * (length - done), MUTED))

    def on_click(self, event: events.Click) -> None:
        length = max(1, self.size.width - 1)
        self.post_message(self.Clicked(event.x / length))
