"""One table view for each game, in a module of the game's name."""

from collections.abc import Sequence
from importlib import import_module

from textual.widget import Widget

from arena.playback import Frame
from engine.game import Game


class TableView(Widget):
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        super().__init__()
        self.game = game
        self.names = names

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None) -> None:
        """Draw the last of `frames`. During a simultaneous choice, `thinking` has the seats yet to make it."""
        raise NotImplementedError

    def caption(self, frame: Frame, choosing: bool) -> str:
        """A few words on how far the match has come."""
        raise NotImplementedError

    def dwell(self, frame: Frame) -> float:
        """Seconds that a spectator needs to take the frame in."""
        raise NotImplementedError


def table_view(game: Game, names: Sequence[str]) -> TableView:
    view: TableView = import_module(f"{__name__}.{game.name}").Table(game, names)
    return view
