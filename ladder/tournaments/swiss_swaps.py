"""This is a tabu search for a Swiss seating, for a field that has too many seatings to try in order.

It starts with neighbours at each table, and keeps making the best swap for a bot that has a rematch, even one that
makes things worse. A bot may not go straight back to the table that it left, so the search does not go in circles.
"""

import random
from typing import NamedTuple

from ladder.tournaments.swiss_field import Field, SeatedPlaces

# How many swaps pass, at most, before a bot may return to a table.
_LONGEST_BAN = 10
# A small field has been searched through long before its steps are spent.
_SWAPS_A_BOT = 50


class _Swap(NamedTuple):
    """This is an exchange of seats with a partner. Swaps compare field by field, and the smallest is the best."""

    added_rematches: int
    distance: int
    partner: int


class _Seats:
    """This is a seating that swaps change, with the counts that make a swap quick to weigh."""

    def __init__(self, field: Field) -> None:
        self._field = field
        # The byes are one more table, at which nobody meets.
        self._bye = field.count // field.size
        self._may_trade_bye = set(field.bye_candidates().possible)
        byes = next(field.bye_choices())
        self._table_of = [self._bye] * field.count
        playing = [bot for bot in range(field.count) if bot not in byes]
        for place, bot in enumerate(playing):
            self._table_of[bot] = place // field.size
        # `_cost[table][bot]` is how many rematches that bot has, or would have, with those at that table.
        self._cost = [[0] * field.count for _ in range(self._bye + 1)]
        for bot, table in enumerate(self._table_of):
            self._add_cost(bot, table, 1)
        # For a bot and a table that it has left: the number of the swap at which it may go back.
        self._banned_until: dict[tuple[int, int], int] = {}

    def _add_cost(self, bot: int, table: int, sign: int) -> None:
        """Counts the bot in at this table if `sign` is 1, and out if it is -1."""
        if table != self._bye:
            pairs = zip(self._cost[table], self._field.met[bot], strict=True)
            self._cost[table] = [cost + sign * times for cost, times in pairs]

    def tables(self) -> SeatedPlaces:
        tables: list[list[int]] = [[] for _ in self._cost]
        for bot, table in enumerate(self._table_of):
            tables[table].append(bot)
        return tuple(sorted(map(tuple, tables[: self._bye])))

    def with_rematches(self) -> list[int]:
        """Lists the bots that sit with one that they have met."""
        return [bot for bot, table in enumerate(self._table_of) if self._cost[table][bot]]

    def best_swap(self, bot: int, now: int) -> _Swap | None:
        """Finds the best swap for this bot that is not banned. `now` is the number of the swap."""
        here = self._table_of[bot]
        cost_here = self._cost[here]
        met = self._field.met[bot]
        best = None
        for partner, there in enumerate(self._table_of):
            if there == here:
                continue
            added = cost_here[partner] - met[partner] - cost_here[bot]
            if there != self._bye:
                added += self._cost[there][bot] - met[partner] - self._cost[there][partner]
            elif bot not in self._may_trade_bye or partner not in self._may_trade_bye:
                continue
            if best and added > best.added_rematches:
                continue
            if max(self._banned_until.get((bot, there), 0), self._banned_until.get((partner, here), 0)) > now:
                continue
            swap = _Swap(added, abs(bot - partner), partner)
            best = min(best, swap) if best else swap
        return best

    def swap(self, bot: int, partner: int, banned_until: int) -> None:
        here = self._table_of[bot]
        there = self._table_of[partner]
        self._move(bot, there, banned_until)
        self._move(partner, here, banned_until)

    def _move(self, bot: int, table: int, banned_until: int) -> None:
        old_table = self._table_of[bot]
        self._add_cost(bot, old_table, -1)
        self._add_cost(bot, table, 1)
        self._table_of[bot] = table
        self._banned_until[bot, old_table] = banned_until


def improve_by_swaps(field: Field, steps: int) -> SeatedPlaces:
    """Returns the best seating that the search comes across. Weighing one swap is one step."""
    # Python promises the same numbers from `random()` in every version, but not from its other methods.
    chance = random.Random(0).random
    seats = _Seats(field)
    best = seats.tables()
    fewest = field.rematches(best)
    rematches = fewest
    most_swaps = min(steps // field.count, _SWAPS_A_BOT * field.count)
    for now in range(most_swaps):
        if not rematches:
            break
        troubled = seats.with_rematches()
        bot = troubled[int(chance() * len(troubled))]
        swap = seats.best_swap(bot, now)
        if swap is None:
            continue
        ban = 2 + int(chance() * _LONGEST_BAN)
        seats.swap(bot, swap.partner, banned_until=now + ban)
        rematches += swap.added_rematches
        if rematches < fewest:
            fewest = rematches
            best = seats.tables()
    return best
