"""Steps through a match at a pace that a person can follow. Bots finish one in milliseconds."""

from collections.abc import Callable

from arena.model.playback import Frame
from arena.tui.dashboard.on_air import Broadcast

_CHOOSING = 0.25
_RESULT = 4.0


class Pacer:
    """Shows each frame, and before a simultaneous step shows the seats choosing one by one."""

    def __init__(self, broadcast: Broadcast, dwell: Callable[[Frame], float]) -> None:
        self.broadcast = broadcast
        self.position = 0
        self._dwell = dwell
        # How many seats have been shown to choose. None while the frame itself is on show.
        self._chosen: int | None = None
        self._shown_for = 0.0

    @property
    def frame(self) -> Frame:
        return self.broadcast.frames[self.position]

    @property
    def at_result(self) -> bool:
        return self.broadcast.record is not None and self._caught_up

    @property
    def finished(self) -> bool:
        return self.at_result and self._shown_for >= _RESULT

    @property
    def _caught_up(self) -> bool:
        return self.position == len(self.broadcast.frames) - 1

    def thinking(self) -> list[int] | None:
        """The seats yet to choose, or None if no simultaneous choice is on show."""
        if self._chosen is None:
            return None
        if self._caught_up:
            return self.broadcast.thinking
        return self.broadcast.frames[self.position + 1].decided[self._chosen :]

    def let_pass(self, seconds: float) -> None:
        self._shown_for += seconds
        if self._shown_for >= (self._dwell(self.frame) if self._chosen is None else _CHOOSING):
            self.step()

    def step(self) -> None:
        seats = len(self.frame.deciding)
        if seats > 1 and self._chosen is None:
            self._chosen = 0
        elif self._caught_up:
            # Whoever was seen to choose live must not be shown thinking again.
            if self._chosen is not None:
                self._chosen = seats - len(self.broadcast.thinking)
            return
        elif self._chosen is not None and self._chosen < seats:
            self._chosen += 1
        else:
            self.position, self._chosen = self.position + 1, None
        self._shown_for = 0.0
