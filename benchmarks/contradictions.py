"""Measures how often a ladder is said to contradict its ratings, both when it does and when it does not."""

import math
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import combinations

import numpy as np

from ladder.bradley_terry import ELO_PER_UNIT, Floats, Ints
from ladder.contradictions import find_contradictions
from ladder.fitting import Fitted
from ladder.notes import Contradictions
from ladder.results import Batch, Results

Dice = np.random.Generator
Scenario = Callable[[Dice], Results]
# For two bots, by their numbers: the first one's chance of beating the second.
Chances = dict[tuple[int, int], float]


def results_of(bots: int, batches: list[Batch]) -> Results:
    matches = np.bincount(np.concatenate([batch.bots.ravel() for batch in batches]), minlength=bots)
    no_outcomes = np.zeros(bots, np.intp)
    return Results([f"bot {number}" for number in range(bots)], batches, matches, no_outcomes, no_outcomes)


def played(dice: Dice, seated: Ints, elos: Floats, tie_width: float = 0) -> Batch:
    """Makes up the results of the tables in `seated`, which has a row of bots for each match.

    With Gumbel luck, each pair finishes in order with exactly the Elo odds. Rounding the outcome makes ties.
    """
    shown = elos[seated] / ELO_PER_UNIT + dice.gumbel(size=seated.shape)
    if tie_width:
        shown = np.floor(shown / tie_width + dice.random((len(seated), 1)))
    # For each match, each seat and each rival: whether the rival did better.
    is_beaten = shown[:, None, :] > shown[:, :, None]
    ranks = 1 + is_beaten.sum(axis=2)
    return Batch(seated, ranks, np.ones(len(seated)))


def seated_nearby(dice: Dice, bots: int, seats: int, matches: int) -> Ints:
    """Draws each table from 20 bots with neighbouring numbers, so that pairs meet often in a large pool too."""
    window = min(bots, 20)
    offsets = dice.random((matches, window)).argsort(axis=1)[:, :seats]
    return (dice.integers(bots, size=(matches, 1)) + offsets) % bots


def by_the_model(dice: Dice, bots: int, seats: int, matches: int, spread: float = 150, ties: float = 0) -> Results:
    """Makes up a ladder whose results follow the Elo odds, so that any contradiction in it is a false alarm."""
    elos = dice.normal(0, spread, bots)
    return results_of(bots, [played(dice, seated_nearby(dice, bots, seats, matches), elos, ties)])


def mixed_sizes(dice: Dice) -> Results:
    """Two bots meet only at two seats, and are otherwise rated at five. That is the worst case for the correction."""
    elos = dice.normal(0, 100, 6)
    seated = [np.tile([0, 1], (100, 1)), np.tile([0, 2, 3, 4, 5], (50, 1)), np.tile([1, 2, 3, 4, 5], (50, 1))]
    return results_of(6, [played(dice, each, elos) for each in seated])


def round_robin(dice: Dice, bots: int, each: int, chances: Chances) -> Results:
    """Every pair plays `each` matches. A pair that `chances` leaves out is even."""
    pairs = list(combinations(range(bots), 2))
    seated = np.repeat(pairs, each, axis=0)
    first_wins = dice.random(len(seated)) < np.repeat([chances.get(pair, 0.5) for pair in pairs], each)
    ranks = np.where(first_wins[:, None], [1, 2], [2, 1])
    return results_of(bots, [Batch(seated, ranks, np.ones(len(seated)))])


def grudge_at_four_seats(dice: Dice, matches: int) -> Results:
    """Among eight equal bots, bot 0 is 300 Elo stronger and bot 1 as much weaker whenever they share a table."""
    seated = seated_nearby(dice, 8, 4, matches)
    meet = (seated == 0).any(axis=1) & (seated == 1).any(axis=1)
    changed = np.array([300.0, -300, 0, 0, 0, 0, 0, 0])
    return results_of(8, [played(dice, seated[meet], changed), played(dice, seated[~meet], np.zeros(8))])


# Each of three bots beats the next one 70% of the time.
CIRCLE: Chances = {(0, 1): 0.7, (1, 2): 0.7, (0, 2): 0.3}
# Bot 0 beats bot 1 90% of the time, yet does worse than bot 1 against bot 2.
SPECIALIST: Chances = {(0, 1): 0.9, (1, 2): 0.75, (0, 2): 0.65}

SOUND: dict[str, Scenario] = {
    "3 bots, 2 seats, 90 matches": partial(by_the_model, bots=3, seats=2, matches=90),
    "3 bots, 2 seats, 900 matches": partial(by_the_model, bots=3, seats=2, matches=900),
    "10 bots, 2 seats, 3,000 matches": partial(by_the_model, bots=10, seats=2, matches=3000),
    "10 bots, 4 seats, 1,000 matches": partial(by_the_model, bots=10, seats=4, matches=1000),
    "lopsided: spread by 600 Elo": partial(by_the_model, bots=10, seats=2, matches=2000, spread=600),
    "lopsided, 4 bots": partial(by_the_model, bots=4, seats=2, matches=200, spread=600),
    "a quarter of pairs tie, 4 seats": partial(by_the_model, bots=10, seats=4, matches=3000, ties=1),
    "2 and 5 seats mixed": mixed_sizes,
    "100 bots, 4 seats, 10,000 matches": partial(by_the_model, bots=100, seats=4, matches=10_000),
}
CONTRADICTORY: dict[str, Scenario] = {
    "circle of 70%, 30 a pair": partial(round_robin, bots=3, each=30, chances=CIRCLE),
    "circle of 70%, 60 a pair": partial(round_robin, bots=3, each=60, chances=CIRCLE),
    "that circle among 10 bots, 200 a pair": partial(round_robin, bots=10, each=200, chances=CIRCLE),
    "specialist, 50 a pair": partial(round_robin, bots=3, each=50, chances=SPECIALIST),
    "specialist, 100 a pair": partial(round_robin, bots=3, each=100, chances=SPECIALIST),
    "one pair of 8 bots, 4 seats, 400 matches": partial(grudge_at_four_seats, matches=400),
}


def contradictions_in(results: Results) -> Contradictions:
    return find_contradictions(results, Fitted(results).standings())


def share_reported(scenario: Scenario, ladders: int) -> float:
    """Returns the share of ladders on which any pair is reported."""
    dice = np.random.default_rng(1)
    return sum(contradictions_in(scenario(dice)).total > 0 for _ in range(ladders)) / ladders


def cost(bots: int, matches: int) -> str:
    """Compares the search's time and memory with the fit's. Tables from the whole pool make the most pairs."""
    dice = np.random.default_rng(1)
    starts = dice.integers(bots, size=(matches, 1))
    # Four steps of under a quarter of the pool each never come round to the same bot.
    steps = dice.integers(1, bots // 4, (matches, 4))
    seated = (starts + steps.cumsum(axis=1)) % bots
    results = results_of(bots, [played(dice, seated, dice.normal(0, 300, bots))])
    tracemalloc.start()
    began = time.process_time()
    standings = Fitted(results).standings()
    fit_seconds = time.process_time() - began
    _, fit_bytes = tracemalloc.get_traced_memory()
    tracemalloc.reset_peak()
    began = time.process_time()
    found = find_contradictions(results, standings)
    seconds = time.process_time() - began
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (
        f"{bots:,} bots, {matches:,} matches of 4 seats: {found.total} pairs reported in {seconds:.1f} s and "
        f"{math.ceil(peak_bytes / 2**20)} MB, which is {seconds / fit_seconds:.2f} of the fit's time and "
        f"{peak_bytes / fit_bytes:.2f} of its memory"
    )


def main() -> None:
    ladders = 500
    for title, scenarios in (("False alarms", SOUND), ("Found", CONTRADICTORY)):
        print(f"{title}, in {ladders} ladders each")
        for name, scenario in scenarios.items():
            print(f"  {name:42} {share_reported(scenario, ladders):6.1%}", flush=True)
    print(cost(4000, 1_000_000))


if __name__ == "__main__":
    main()
