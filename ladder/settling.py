"""Once entries have closed, this module says who needs more matches, and which places are too close to call."""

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
    """These bots are neighbours in the standings, and their order may be luck."""

    first_place: int
    bots: list[str]

    @property
    def last_place(self) -> int:
        return self.first_place + len(self.bots) - 1


class _ClosePair(NamedTuple):
    """Two placed bots are too close to call. Each is known by its index in the standings, counted from 0."""

    upper: int
    lower: int


class Settlement:
    """This is one look at the standings of a frozen ladder, which decides what is still to be played."""

    def __init__(self, fresh: Fitted, freeze: Freeze, in_play: Collection[str]) -> None:
        """`fresh` is fitted to the matches that were played since entries closed."""
        self._fresh = fresh
        self._freeze = freeze
        self.standings = fresh.standings()
        self._in_play = [each for each in self.standings if each.bot in in_play]
        self._placed = [each for each in self.standings if not each.provisional]
        self.places = len(self._placed)

    def needs(self) -> dict[str, int]:
        """Says how many more matches each bot should get before the next look. It is empty once all is played."""
        # Each kind of need comes up only once the kinds before it are met.
        return self._needs_for_all() or self._needs_for_a_place() or self._needs_for_close_calls()

    def close_calls(self) -> list[CloseCall]:
        """Lists the runs of places that are too close to call, best first. Pairs that overlap make one run."""
        calls: list[CloseCall] = []
        for pair in sorted(self._close_pairs()):
            first_place = pair.upper + 1
            last_place = pair.lower + 1
            if calls and first_place <= calls[-1].last_place:
                previous = calls.pop()
                first_place = previous.first_place
                last_place = max(last_place, previous.last_place)
            bots = [each.bot for each in self._placed[first_place - 1 : last_place]]
            calls.append(CloseCall(first_place, bots))
        return calls

    def _needs_for_all(self) -> dict[str, int]:
        wanted = self._freeze.matches_each
        return {each.bot: wanted - each.matches for each in self._in_play if each.matches < wanted}

    def _needs_for_a_place(self) -> dict[str, int]:
        unplaced = [each for each in self._in_play if each.provisional]
        return {each.bot: _STEP_TO_PLACE for each in unplaced if each.matches < _MOST_TO_PLACE}

    def _needs_for_close_calls(self) -> dict[str, int]:
        close = set()
        for pair in self._close_pairs():
            close.add(self._placed[pair.upper].bot)
            close.add(self._placed[pair.lower].bot)
        most = self._freeze.most_each
        # Large steps make for few looks, so that few leads seem clear by chance.
        step = max(self._freeze.matches_each, most // 4)
        contenders = [each for each in self._in_play if each.bot in close and each.matches < most]
        return {each.bot: min(step, most - each.matches) for each in contenders}

    def _close_pairs(self) -> set[_ClosePair]:
        """Finds the pairs of placed bots whose order matters and is not clear."""
        cut = self._freeze.cut
        if cut is None:
            return self._close_pairs_at_the_top()
        if cut >= len(self._placed):
            return set()
        last_in = cut - 1
        first_out = cut
        may_drop_out = {_ClosePair(upper, first_out) for upper in self._close_to(first_out) if upper < cut}
        may_get_in = {_ClosePair(last_in, lower) for lower in self._close_to(last_in) if lower >= cut}
        return may_drop_out | may_get_in

    def _close_pairs_at_the_top(self) -> set[_ClosePair]:
        pairs: set[_ClosePair] = set()
        for upper in range(min(TOP, len(self._placed))):
            pairs.update(_ClosePair(upper, lower) for lower in self._close_to(upper) if lower > upper)
        return pairs

    def _close_to(self, index: int) -> list[int]:
        """Returns the indices of the placed bots that are not clearly above or below the one at this index."""
        bot = self._placed[index]
        doubts = self._fresh.doubts_from(bot.bot)

        def is_close(other: Standing) -> bool:
            return abs(other.elo - bot.elo) < _CLEAR_LEAD * doubts[other.bot]

        return [position for position, other in enumerate(self._placed) if is_close(other)]
