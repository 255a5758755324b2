"""Steps through a match at a pace that a person can follow. Bots finish one in milliseconds."""

from collections.abc import Callable

from arena.model.playback import Frame
from arena.tui.dashboard.live_matches import WatchedMatch

_SECONDS_PER_CHOICE = 0.25
_SECONDS_FOR_RESULT = 4.0


class MatchStepper:
    """Shows each frame, and before a simultaneous step shows the seats choosing one by one."""

    def __init__(self, match: WatchedMatch, dwell: Callable[[Frame], float]) -> None:
        """`dwell` gives the seconds for which a frame stays on screen."""
        self.match = match
        self.position = 0
        self._dwell = dwell
        # How many seats have been shown to choose. None while the frame itself is on screen.
        self._seats_chosen: int | None = None
        self._seconds_shown = 0.0

    @property
    def frame(self) -> Frame:
        return self.match.frames[self.position]

    @property
    def at_result(self) -> bool:
        return self.match.record is not None and self._caught_up

    @property
    def finished(self) -> bool:
        """Whether the result has been on screen for long enough to read."""
        return self.at_result and self._seconds_shown >= _SECONDS_FOR_RESULT

    @property
    def _caught_up(self) -> bool:
        return self.position == len(self.match.frames) - 1

    def thinking(self) -> list[int] | None:
        """Returns the seats that have yet to choose, or None if no simultaneous choice is on screen."""
        if self._seats_chosen is None:
            return None
        if self._caught_up:
            return self.match.thinking
        following = self.match.frames[self.position + 1]
        return following.decided[self._seats_chosen :]

    def advance_by(self, seconds: float) -> None:
        self._seconds_shown += seconds
        seconds_due = self._dwell(self.frame) if self._seats_chosen is None else _SECONDS_PER_CHOICE
        if self._seconds_shown >= seconds_due:
            self.step()

    def step(self) -> None:
        """Shows the next seat choosing, or the next frame. At the last frame that is known, it waits."""
        seats = len(self.frame.deciding)
        if seats > 1 and self._seats_chosen is None:
            self._seats_chosen = 0
        elif self._caught_up:
            # Whoever was seen to choose live must not be shown thinking again.
            if self._seats_chosen is not None:
                self._seats_chosen = seats - len(self.match.thinking)
            return
        elif self._seats_chosen is not None and self._seats_chosen < seats:
            self._seats_chosen += 1
        else:
            self.position += 1
            self._seats_chosen = None
        self._seconds_shown = 0.0
