"""A tournament's rounds and places, from its plan and its results alone. `docs/tournaments.md` has the rules."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from ladder.finish import Finish

FORMATS = ("round_robin", "gauntlet", "swiss", "knockout")
MAX_MATCHES = 100_000
# Points are kept in 120ths, which every table size divides, so that equal scores are equal.
WHOLE = 120


@dataclass(frozen=True)
class Plan:
    title: str
    format: str
    # Best seed first. A gauntlet's first is its challenger.
    bots: tuple[str, ...]
    players: int
    # Each table plays this many full turns of the seats.
    turns: int
    rounds: int

    def most_matches(self) -> int:
        count, size = len(self.bots), self.players
        tables = {
            "round_robin": math.comb(count, size),
            "gauntlet": math.comb(count - 1, size - 1),
            "swiss": self.rounds * (count // size),
        }
        return tables.get(self.format, count) * size * self.turns


class Fixture(NamedTuple):
    # Round, table and match, such as 2.1.4.
    label: str
    seats: tuple[str, ...]


@dataclass
class Table:
    bots: Sequence[str]
    fixtures: list[Fixture]
    points: Counter[str] = field(default_factory=Counter)
    played: int = 0
    # In a knockout, once the table is done.
    through: Sequence[str] = ()

    @property
    def done(self) -> bool:
        return self.played == len(self.fixtures)


class Round(NamedTuple):
    tables: list[Table]
    byes: Sequence[str]


class Tournament:
    def __init__(self, plan: Plan, results: Mapping[str, Finish]) -> None:
        self.plan, self._results = plan, results
        self.rounds: list[Round] = []
        self.points: Counter[str] = Counter()
        self.firsts: Counter[str] = Counter()
        self.matches: Counter[str] = Counter()
        self._against: Counter[tuple[str, str]] = Counter()
        self._met: Counter[tuple[str, str]] = Counter()
        self._seed = {bot: number for number, bot in enumerate(plan.bots)}
        # In a knockout: the round in which each went out, and its order at that table.
        self._exits: dict[str, tuple[int, int, int]] = {}
        self.over = False
        for tables, byes in getattr(self, f"_{plan.format}")():
            self.rounds.append(Round([self._sit(table, number) for number, table in enumerate(tables, 1)], byes))
            if not all(table.done for table in self.rounds[-1].tables):
                return
        self.over = True

    def due(self) -> list[Fixture]:
        return [each for table in self.rounds[-1].tables for each in table.fixtures if each.label not in self._results]

    def places(self) -> list[str]:
        """Best first. The seeding breaks the last tie, so no place is shared."""
        bots, points = self.plan.bots, self.points

        def order(bot: str) -> tuple[float, ...]:
            if self.plan.format == "knockout":
                return *self._exits.get(bot, (-math.inf, 0, 0)), self._seed[bot]
            if self.plan.format == "swiss":
                tie_break = sum(points[rival] * self._met[bot, rival] for rival in bots)
            else:
                tie_break = sum(self._against[bot, rival] for rival in bots if points[rival] == points[bot])
            # A gauntlet's challenger plays more matches than the rest.
            score = points[bot] / max(1, self.matches[bot]) if self.plan.format == "gauntlet" else points[bot]
            return -score, -tie_break, -self.firsts[bot], self._seed[bot]

        return sorted(bots, key=order)

    def _sit(self, bots: Sequence[str], number: int) -> Table:
        size, fixtures = len(bots), []
        for index in range(size * self.plan.turns):
            # Every other turn goes round the other way, so that each bot has its neighbours on both sides.
            order = bots[:: -1 if index // size % 2 else 1]
            seats = tuple(order[(seat + index) % size] for seat in range(size))
            fixtures.append(Fixture(f"{len(self.rounds) + 1}.{number}.{index + 1}", seats))
        table = Table(bots, fixtures)
        self._met.update(pair for first, second in combinations(bots, 2) for pair in ((first, second), (second, first)))
        for finish in filter(None, (self._results.get(each.label) for each in fixtures)):
            table.played += 1
            for bot, rank in finish:
                self.matches[bot] += 1
                self.firsts[bot] += rank == 1
                for rival, rival_rank in finish:
                    won = 0 if rival == bot else WHOLE // (size - 1) * ((rank < rival_rank) + (rank <= rival_rank)) // 2
                    self._against[bot, rival] += won
                    self.points[bot] += won
                    table.points[bot] += won
        return table

    def _round_robin(self) -> Iterator[tuple[list[Sequence[str]], Sequence[str]]]:
        yield list(combinations(self.plan.bots, self.plan.players)), ()

    def _gauntlet(self) -> Iterator[tuple[list[Sequence[str]], Sequence[str]]]:
        challenger, *others = self.plan.bots
        yield [(challenger, *rivals) for rivals in combinations(others, self.plan.players - 1)], ()

    def _swiss(self) -> Iterator[tuple[list[Sequence[str]], Sequence[str]]]:
        size = self.plan.players
        rested: Counter[str] = Counter()
        for _ in range(self.plan.rounds):
            waiting = self.places()
            byes = sorted(waiting, key=lambda bot: (rested[bot], -waiting.index(bot)))[: len(waiting) % size]
            rested.update(byes)
            self.points.update(dict.fromkeys(byes, WHOLE * size * self.plan.turns // 2))
            yield self._without_rematches([bot for bot in waiting if bot not in byes]), byes

    def _without_rematches(self, waiting: list[str]) -> list[Sequence[str]]:
        """Neighbours in the order, passing over those already met. Then swaps mend what that left at the bottom."""
        tables: list[list[str]] = []

        def repeats(table: Sequence[str]) -> int:
            return sum(self._met[pair] for pair in combinations(table, 2))

        while waiting:
            tables.append(table := [waiting.pop(0)])
            while len(table) < self.plan.players:
                table.append(min(waiting, key=lambda bot: repeats([*table, bot])))
                waiting.remove(table[-1])
        for low, high in combinations(tables[::-1], 2):
            for here in range(len(low)) if repeats(low) else ():
                for there in range(len(high)):
                    before = repeats(low) + repeats(high)
                    low[here], high[there] = high[there], low[here]
                    if repeats(low) + repeats(high) >= before:
                        low[here], high[there] = high[there], low[here]
        return list(tables)

    def _knockout(self) -> Iterator[tuple[list[Sequence[str]], Sequence[str]]]:
        size, alive = self.plan.players, list(self.plan.bots)
        while len(alive) > 1:
            final = len(alive) <= size
            going_on = 1 if final or size % 2 else size // 2
            survivors = 1 if final else size
            while not final and survivors * size // going_on < len(alive):
                survivors = survivors * size // going_on
            count = math.ceil((len(alive) - survivors) / (size - going_on))
            playing = alive[survivors - count * going_on :]
            # Dealt back and forth, so that the best seed meets the worst.
            snake = [*range(count), *reversed(range(count))]
            tables: list[Sequence[str]] = [
                [bot for place, bot in enumerate(playing) if snake[place % len(snake)] == number]
                for number in range(count)
            ]
            yield tables, alive[: len(alive) - len(playing)]
            for table in self.rounds[-1].tables:
                finishes = [dict(self._results[each.label]) for each in table.fixtures]
                firsts = Counter(bot for finish in finishes for bot, rank in finish.items() if rank == 1)
                order = [
                    bot
                    for *_, bot in sorted(
                        (-table.points[bot], -firsts[bot], self._seed[bot], bot) for bot in table.bots
                    )
                ]
                table.through = order[:going_on]
                for place, bot in enumerate(order[going_on:]):
                    self._exits[bot] = -len(self.rounds), place, -table.points[bot]
            alive = [bot for bot in alive if bot not in self._exits]
