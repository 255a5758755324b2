"""What a package needs to put its game on screen. `docs/new-game.md` is the guide."""

from arena.playback import Frame
from arena.tui.tables import Advice, HandView, Look, TableView
from arena.tui.tables.plain_look import PlainLook

__all__ = ["Advice", "Frame", "HandView", "Look", "PlainLook", "TableView"]
