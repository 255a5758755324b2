"""The text of what has happened in a match, which keeps its latest line in sight."""

from textual.widget import Widget
from textual.widgets import Static


class Story(Static):
    """Put it in a container that scrolls."""

    def on_resize(self) -> None:
        # A scroll that is asked for together with new text may come before the layout, if a dialog opens just then.
        if isinstance(self.parent, Widget):
            self.parent.scroll_end(animate=False, immediate=True)
