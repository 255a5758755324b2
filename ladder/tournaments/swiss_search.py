"""This search tries a Swiss round's seatings in order of preference, and backs out of any with too many rematches.

The best bot that is still waiting heads the next table, and takes the nearest companions that leave a way to seat
the rest. A set of bots is a number, with one bit for each place in the order.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ladder.tournaments.swiss_field import Field, SeatedPlaces

# With more bots waiting than this, a look at each one's companions costs more than it saves.
_FEW_WAITING = 32


class OutOfSteps(Exception):
    """The search has used up its steps without an answer."""


class _Choice(NamedTuple):
    """This is a table, and what it leaves for the tables after it."""

    table: tuple[int, ...]
    # This is the set of bots that are still to be seated.
    waiting: int
    # They may have this many rematches.
    allowance: int


def _set_of(bots: Iterable[int]) -> int:
    return sum(1 << bot for bot in bots)


def _members(bots: int) -> Iterator[int]:
    """Yields the bots of a set, best first."""
    while bots:
        # A number and its negative share only their lowest set bit.
        lowest = bots & -bots
        yield lowest.bit_length() - 1
        bots ^= lowest


class OrderedSearch:
    """This searches one field. Set `steps_left` first: a search that needs more raises `OutOfSteps`."""

    def __init__(self, field: Field) -> None:
        self._field = field
        # For each bot: the set of those that it has shared a table with.
        self._already_met: list[int] = []
        for row in field.met:
            self._already_met.append(_set_of(rival for rival, times in enumerate(row) if times))
        # For a set of waiting bots: the largest allowance that was found too small to seat them.
        self._too_small: dict[int, int] = {}
        self.steps_left = 0

    def first_seating(self, allowance: int) -> SeatedPlaces | None:
        """Finds the most preferred seating with at most `allowance` rematches, or None if there is none."""
        for playing in self._sets_of_players():
            tables = self._seat(playing, allowance)
            if tables:
                return tables
        return None

    def seatings_without_rematches(self) -> Iterator[SeatedPlaces]:
        """Yields all of them, most preferred first. It is for a small field only."""
        for playing in self._sets_of_players():
            yield from self._completions(playing)

    def _sets_of_players(self) -> Iterator[int]:
        """Yields the set of bots that play, for each allowed choice of byes."""
        everyone = (1 << self._field.count) - 1
        for byes in self._field.bye_choices():
            self._spend(1)
            yield everyone - _set_of(byes)

    def _completions(self, waiting: int) -> Iterator[SeatedPlaces]:
        """Yields each way to seat the waiting bots without a rematch."""
        if not waiting:
            yield ()
            return
        for choice in self._next_tables(waiting, 0):
            for others in self._completions(choice.waiting):
                yield (choice.table, *others)

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise OutOfSteps

    def _seat(self, waiting: int, allowance: int) -> SeatedPlaces | None:
        """Finds the most preferred way to seat the waiting bots within the allowance, by a depth-first search."""
        # Two lists stand in for recursion, since there may be hundreds of tables.
        chosen = [_Choice((), waiting, allowance)]
        untried = [self._next_tables(waiting, allowance)]
        while untried:
            choice = next(untried[-1], None)
            if choice is None:
                untried.pop()
                failed = chosen.pop()
                self._too_small[failed.waiting] = max(failed.allowance, self._too_small.get(failed.waiting, -1))
            elif not choice.waiting:
                return tuple(each.table for each in [*chosen[1:], choice])
            elif choice.allowance > self._too_small.get(choice.waiting, -1):
                chosen.append(choice)
                untried.append(self._next_tables(choice.waiting, choice.allowance))
        return None

    def _next_tables(self, waiting: int, allowance: int) -> Iterator[_Choice]:
        """Yields each table that the best waiting bot could head, most preferred first."""
        if self._certain_rematches(waiting) > allowance:
            return
        head = next(_members(waiting))
        others = waiting ^ (1 << head)
        yield from self._filled(_Choice((head,), others, allowance), others)

    def _certain_rematches(self, waiting: int) -> int:
        """Counts rematches that no seating avoids: a bot with too few strangers left must sit with some it knows."""
        count = waiting.bit_count()
        if count > _FEW_WAITING:
            return 0
        self._spend(count // 4)
        lacking = 0
        for bot in _members(waiting):
            strangers = count - 1 - (waiting & self._already_met[bot]).bit_count()
            lacking += max(0, self._field.size - 1 - strangers)
        # A rematch has two sides.
        return (lacking + 1) // 2

    def _filled(self, partial: _Choice, candidates: int) -> Iterator[_Choice]:
        """Yields each way to fill the table from `candidates`, nearest first."""
        if len(partial.table) == self._field.size:
            yield partial
            return
        if not partial.allowance:
            for bot in partial.table:
                candidates &= ~self._already_met[bot]
        for bot in _members(candidates):
            self._spend(1)
            candidates ^= 1 << bot
            met = self._field.met[bot]
            allowance = partial.allowance - sum([met[rival] for rival in partial.table])
            if allowance >= 0:
                larger = _Choice((*partial.table, bot), partial.waiting ^ (1 << bot), allowance)
                yield from self._filled(larger, candidates)
