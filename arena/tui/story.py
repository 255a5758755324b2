"""Shows the text of what has happened in a match."""

from textual.widget import Widget
from textual.widgets import Static


class Story(Static):
    """A text that keeps its last line in sight, by scrolling the container that it is in."""

    def on_resize(self) -> None:
        # A scroll that is asked for together with new text may come before the layout, if a dialog opens just then.
        if isinstance(self.parent, Widget):
            self.parent.scroll_end(animate=False, immediate=True)
