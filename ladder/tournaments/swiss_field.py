"""What the searches for a Swiss seating know of the bots. A bot is its place in the order, counted from 0."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import NamedTuple

Tables = tuple[tuple[int, ...], ...]


class ByeCandidates(NamedTuple):
    certain: list[int]
    # The other byes go to some of these.
    possible: list[int]


@dataclass(frozen=True)
class Field:
    size: int
    # `met[a][b]` is how often those two have shared a table.
    met: tuple[bytes, ...]
    # How many byes each has had.
    rested: tuple[int, ...]

    @property
    def count(self) -> int:
        return len(self.rested)

    def rematches(self, tables: Tables) -> int:
        return sum(self.met[bot][rival] for table in tables for bot, rival in combinations(table, 2))

    def after(self, tables: Tables) -> "Field":
        """Once these tables have played, if the order were to stay as it is."""
        met = [bytearray(row) for row in self.met]
        for table in tables:
            for bot, rival in permutations(table, 2):
                met[bot][rival] += 1
        seated = {bot for table in tables for bot in table}
        rested = tuple(byes + (bot not in seated) for bot, byes in enumerate(self.rested))
        return Field(self.size, tuple(map(bytes, met)), rested)

    def bye_candidates(self) -> ByeCandidates:
        """Byes go to the lowest of those that have had fewest.

        To avoid a rematch, another that has had as few may take one instead. It must be in the lower half of the
        order, since a bye is worth less to a leader than a table is.
        """
        lowest_first = range(self.count - 1, -1, -1)
        usual = sorted(lowest_first, key=lambda bot: self.rested[bot])[: self.count % self.size]
        most_rested = max((self.rested[bot] for bot in usual), default=None)
        certain = [bot for bot in usual if self.rested[bot] != most_rested]
        possible = [
            bot for bot in lowest_first if self.rested[bot] == most_rested and (bot in usual or 2 * bot >= self.count)
        ]
        return ByeCandidates(certain, possible)

    def bye_choices(self) -> Iterator[list[int]]:
        """Every allowed set of byes, with the lowest in the order first."""
        certain, possible = self.bye_candidates()
        for chosen in combinations(possible, self.count % self.size - len(certain)):
            yield [*certain, *chosen]
