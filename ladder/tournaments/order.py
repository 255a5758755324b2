"""This module says what puts one bot above another. The order and its explanation come from the same measures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, permutations
from typing import NamedTuple

from ladder.tournaments.plan import Plan
from ladder.tournaments.rounds import WHOLE, Round, Score, TournamentTable

# Of these measures, less is better. Of the others, more is.
_LESS_IS_BETTER = ("seed", "table_place")

Value = Fraction | int
# A bot's values by the name of the measure, the weightiest first. Points are in matches won.
Measures = dict[str, Value]


class Tie(NamedTuple):
    """These two are neighbours in an order, and level on its first measure."""

    above: str
    below: str
    # The names of the measures on which they are level, and of the one that decides.
    level: list[str]
    decided_by: str


def ranked(measures: Mapping[str, Measures]) -> list[str]:
    """Lists the bots, best first."""

    def key(bot: str) -> list[Value]:
        return [value if name in _LESS_IS_BETTER else -value for name, value in measures[bot].items()]

    return sorted(measures, key=key)


def ties(measures: Mapping[str, Measures]) -> Iterator[Tie]:
    """Yields each two neighbours whom the first measure did not set apart."""
    for above, below in pairwise(ranked(measures)):
        level: list[str] = []
        for name, value in measures[above].items():
            if value != measures[below][name]:
                if level:
                    yield Tie(above, below, level, name)
                break
            level.append(name)


def total_score(plan: Plan, rounds: Sequence[Round], disqualified: Mapping[str, object]) -> Score:
    """Adds up the scores of all tables. In a Swiss, a bye is worth half of what a table can give."""
    total = Score()
    for each in rounds:
        for table in each.tables:
            total.points.update(table.score.points)
            total.firsts.update(table.score.firsts)
            total.matches.update(table.score.matches)
            total.against.update(table.score.against)
        if plan.format == "swiss":
            half_of_a_table = WHOLE * plan.players * plan.turns // 2
            total.points.update({bot: half_of_a_table for bot in each.byes if bot not in disqualified})
    return total


def meetings(rounds: Sequence[Round]) -> Counter[tuple[str, str]]:
    """Counts how often each pair was put at one table. Each pair is a key both ways round."""
    met: Counter[tuple[str, str]] = Counter()
    for each in rounds:
        for table in each.tables:
            met.update(permutations(table.bots, 2))
    return met


def swiss_measures(seeds: Mapping[str, int], total: Score, rounds: Sequence[Round]) -> dict[str, Measures]:
    """Measures the bots of a Swiss. Among those level on points, the one whose rivals scored more is better."""
    rivals_points: Counter[str] = Counter()
    for (bot, rival), times in meetings(rounds).items():
        rivals_points[bot] += times * total.points[rival]
    return {
        bot: {
            "points": Fraction(total.points[bot], WHOLE),
            "rivals_points": Fraction(rivals_points[bot], WHOLE),
            "firsts": total.firsts[bot],
            "seed": seed,
        }
        for bot, seed in seeds.items()
    }


def league_measures(plan: Plan, seeds: Mapping[str, int], total: Score) -> dict[str, Measures]:
    """Measures the bots of a round robin or a gauntlet."""
    points = {bot: Fraction(total.points[bot], WHOLE) for bot in seeds}
    name = "points"
    scores = points
    if plan.format == "gauntlet":
        # The challenger plays more matches than the rest.
        name = "points_a_match"
        scores = {bot: points[bot] / max(1, total.matches[bot]) for bot in seeds}
    # Only the results among level bots break their tie. Version 1 goes by total points here, even in a gauntlet.
    level_on = points if plan.version == 1 else scores
    head_to_head: Counter[str] = Counter()
    for (bot, rival), won in total.against.items():
        if bot in seeds and level_on[bot] == level_on.get(rival):
            head_to_head[bot] += won
    return {
        bot: {
            name: scores[bot],
            "head_to_head": Fraction(head_to_head[bot], WHOLE),
            "firsts": total.firsts[bot],
            "seed": seed,
        }
        for bot, seed in seeds.items()
    }


def table_measures(seeds: Mapping[str, int], table: TournamentTable) -> dict[str, Measures]:
    """Measures the bots at one table of a knockout."""
    return {
        bot: {
            "points": Fraction(table.score.points[bot], WHOLE),
            "firsts": table.score.firsts[bot],
            "seed": seeds[bot],
        }
        for bot in table.counted
    }


def knockout_measures(plan: Plan, seeds: Mapping[str, int], rounds: Sequence[Round]) -> dict[str, Measures]:
    """Measures the bots of a knockout by the round in which they went out, and by how they did there.

    A bot that is not out has reached the round after the latest.
    """
    all_seeds = {bot: seed for seed, bot in enumerate(plan.bots, 1)}
    measures: dict[str, Measures] = {
        bot: {"round": len(rounds) + 1, "table_place": 0, "table_points": 0, "seed": seed}
        for bot, seed in seeds.items()
    }
    for number, each in enumerate(rounds, 1):
        for table in each.tables:
            if not table.through:
                continue
            at_table = table_measures(all_seeds, table)
            losers = [bot for bot in ranked(at_table) if bot not in table.through]
            for place, bot in enumerate(losers, 1):
                if bot in measures:
                    measures[bot].update(round=number, table_place=place, table_points=at_table[bot]["points"])
    return measures
