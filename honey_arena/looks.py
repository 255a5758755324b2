"""What a package needs to put its game on screen. `docs/new-game.md` is the guide."""

from arena.model.playback import Frame
from arena.tui.games.look import Advice, HandView, Look, TableView
from arena.tui.games.plain_look import PlainLook

__all__ = ["Advice", "Frame", "HandView", "Look", "PlainLook", "TableView"]
