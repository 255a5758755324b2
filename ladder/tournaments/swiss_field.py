"""This is what the searches for a Swiss seating know of the bots. A bot is its place in the order, counted from 0."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, combinations, permutations
from typing import NamedTuple

# This has, for each table, the places of the bots that sit at it.
SeatedPlaces = tuple[tuple[int, ...], ...]


class ByeCandidates(NamedTuple):
    """These are the bots that may sit a round out."""

    certain: list[int]
    # The other byes go to some of these.
    possible: list[int]


@dataclass(frozen=True)
class Field:
    """These are the bots of one round, with what has happened to them so far."""

    # A table has this many seats.
    size: int
    # `met[a][b]` is how often those two have shared a table.
    met: tuple[bytes, ...]
    # How many byes each has had.
    rested: tuple[int, ...]

    @property
    def count(self) -> int:
        return len(self.rested)

    @property
    def bye_count(self) -> int:
        return self.count % self.size

    def rematches(self, tables: SeatedPlaces) -> int:
        total = 0
        for table in tables:
            total += sum(self.met[bot][rival] for bot, rival in combinations(table, 2))
        return total

    def after(self, tables: SeatedPlaces) -> "Field":
        """Returns the field once these tables have played, if the order were to stay as it is."""
        met = [bytearray(row) for row in self.met]
        for table in tables:
            for bot, rival in permutations(table, 2):
                met[bot][rival] += 1
        seated = set(chain.from_iterable(tables))
        rested = tuple(byes + (bot not in seated) for bot, byes in enumerate(self.rested))
        return Field(self.size, tuple(map(bytes, met)), rested)

    def bye_candidates(self) -> ByeCandidates:
        """Says who may get a bye. Byes go to the lowest of those that have had fewest.

        To avoid a rematch, another that has had as few may take one instead. It must be in the lower half of the
        order, since a bye is worth less to a leader than a table is.
        """
        lowest_first = list(reversed(range(self.count)))
        least_rested_first = sorted(lowest_first, key=lambda bot: self.rested[bot])
        usual = least_rested_first[: self.bye_count]
        most_rested = max((self.rested[bot] for bot in usual), default=None)
        certain = [bot for bot in usual if self.rested[bot] != most_rested]
        possible = []
        for bot in lowest_first:
            in_lower_half = 2 * bot >= self.count
            if self.rested[bot] == most_rested and (bot in usual or in_lower_half):
                possible.append(bot)
        return ByeCandidates(certain, possible)

    def bye_choices(self) -> Iterator[list[int]]:
        """Yields every allowed set of byes, with the lowest in the order first."""
        certain, possible = self.bye_candidates()
        for chosen in combinations(possible, self.bye_count - len(certain)):
            yield [*certain, *chosen]
