"""Once entries have closed: who needs more matches, and which places are too close to call."""

from collections.abc import Collection
from typing import NamedTuple

from ladder.fitting import Fitted
from ladder.standing import PLACED_ONE_SIDED, Standing
from ladder.store import Freeze

# Without a cut, the order of this many places is settled.
TOP = 8
# A lead is clear at this many standard errors. That is more than the usual 1.96, because it is looked at several
# times, and equal bots would seem apart at one look or another.
_CLEAR_LEAD = 2.5
# The matches for a bot that is still provisional come in steps of this many, up to a bound.
_STEP_TO_PLACE = 20
_MOST_TO_PLACE = 3 * PLACED_ONE_SIDED


class CloseCall(NamedTuple):
    """Neighbours in the table whose order may be luck."""

    first_place: int
    bots: list[str]

    @property
    def last_place(self) -> int:
        return self.first_place + len(self.bots) - 1


class Settlement:
    def __init__(self, fresh: Fitted, freeze: Freeze, in_play: Collection[str]) -> None:
        """`fresh` is fitted to the matches that were played since entries closed."""
        self._fresh = fresh
        self._freeze = freeze
        self.standings = fresh.standings()
        self._in_play = [each for each in self.standings if each.bot in in_play]
        self._placed = [each for each in self.standings if not each.provisional]
        self.places = len(self._placed)

    def needs(self) -> dict[str, int]:
        """How many more matches each bot should get before the next look. Empty once nothing more is to be played."""
        return self._needs_for_all() or self._needs_for_a_place() or self._needs_for_close_calls()

    def close_calls(self) -> list[CloseCall]:
        placed = self._placed
        calls: list[CloseCall] = []
        for upper, lower in sorted(self._close_pairs()):
            # Places are counted from 1, and these are indices.
            if calls and upper < calls[-1].last_place:
                previous = calls.pop()
                upper, lower = previous.first_place - 1, max(lower, previous.last_place - 1)
            calls.append(CloseCall(upper + 1, [each.bot for each in placed[upper : lower + 1]]))
        return calls

    def _needs_for_all(self) -> dict[str, int]:
        wanted = self._freeze.matches_each
        return {each.bot: wanted - each.matches for each in self._in_play if each.matches < wanted}

    def _needs_for_a_place(self) -> dict[str, int]:
        unplaced = [each for each in self._in_play if each.provisional]
        return {each.bot: _STEP_TO_PLACE for each in unplaced if each.matches < _MOST_TO_PLACE}

    def _needs_for_close_calls(self) -> dict[str, int]:
        close = {self._placed[index].bot for pair in self._close_pairs() for index in pair}
        most = self._freeze.most_each
        # Few looks, so that few leads seem clear by chance.
        step = max(self._freeze.matches_each, most // 4)
        contenders = [each for each in self._in_play if each.bot in close and each.matches < most]
        return {each.bot: min(step, most - each.matches) for each in contenders}

    def _close_pairs(self) -> set[tuple[int, int]]:
        """Indices of two placed bots, the higher first, whose order matters and is not clear."""
        cut, count = self._freeze.cut, len(self._placed)
        if cut is None:
            uppers = range(min(TOP, count))
            return {(upper, lower) for upper in uppers for lower in self._close_to(upper) if lower > upper}
        if cut >= count:
            return set()
        last_in, first_out = cut - 1, cut
        may_drop_out = {(upper, first_out) for upper in self._close_to(first_out) if upper < cut}
        may_get_in = {(last_in, lower) for lower in self._close_to(last_in) if lower >= cut}
        return may_drop_out | may_get_in

    def _close_to(self, index: int) -> list[int]:
        bot = self._placed[index]
        doubts = self._fresh.doubts_from(bot.bot)

        def is_close(other: Standing) -> bool:
            return abs(other.elo - bot.elo) < _CLEAR_LEAD * doubts[other.bot]

        return [position for position, other in enumerate(self._placed) if is_close(other)]
