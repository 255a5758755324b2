"""Fits the factors of the judge's chances to the ends of simulated matches."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from honey_arena._siege.expert.chances import Facts, Numbers, facts_for
from honey_arena._siege.expert.forecast import Forecast
from honey_arena._siege.expert.valuation import Valuation
from honey_arena._siege.expert.weights import Weights
from honey_arena._siege.training.league import Entrant, League

Array = NDArray[np.float64]
_MOST_SEATS = 6
_NEVER = -1e4
# This much pull toward 0 keeps the factor of a rare fact small.
_SHRINKING = 1e-4


class Lesson(NamedTuple):
    """What one seat knew at the start of a turn, and how the match ended."""

    facts: Facts
    seat: int
    share_of_first: float
    held: bool
    among_experts: bool


def lessons_from(
    league: League, forecast: Forecast, weights: Weights, table: Sequence[Entrant], seed: str
) -> list[Lesson]:
    """Plays one match. The seats take it in turns to be the one that is asked, out of step with the active seat."""
    seen = []
    turn = 1
    for state in league.steps(table, seed):
        position = state.position
        if position.turn > turn and not position.outcome:
            turn = position.turn
            seat = turn // 2 % len(table)
            seen.append((seat, facts_for(Valuation(position, seat, weights, league.decks, forecast))))
    result = state.result()
    shares = [(rank == 1) / result.ranks.count(1) for rank in result.ranks]
    return [Lesson(facts, seat, shares[seat], result.outcome == "held", all(table)) for seat, facts in seen]


def _table_of(rows: Sequence[Numbers]) -> Array:
    return np.array([list(row.values()) for row in rows], dtype=float)


def _named(names: Numbers, factors: Array) -> Numbers:
    return {name: round(float(factor), 4) for name, factor in zip(names, factors, strict=True)}


def _likeliest(log_odds: Callable[[Array], Array], outcomes: Array, start: Array) -> Array:
    """Finds the factors under which the outcomes are most likely."""

    def surprise(factors: Array) -> float:
        odds = log_odds(factors)
        return float(np.mean(np.logaddexp(0, odds) - outcomes * odds) + _SHRINKING * factors @ factors)

    found: Array = minimize(surprise, start, method="BFGS", options={"gtol": 1e-4}).x
    return found


def fit_castle(lessons: Sequence[Lesson]) -> Numbers:
    """Fits the chance that experts hold the castle.

    They lose too few to show what brings one down. So weaker tables count too, with one more factor that is dropped.
    """
    facts = _table_of([{**lesson.facts.castle, "weaker": not lesson.among_experts} for lesson in lessons])
    held = np.array([lesson.held for lesson in lessons], dtype=float)
    found = _likeliest(lambda factors: facts @ factors, held, np.zeros(facts.shape[1]))
    return _named(lessons[0].facts.castle, found[:-1])


def fit_first_place(lessons: Sequence[Lesson]) -> dict[str, Numbers]:
    """Fits the seats' strengths and their steepness together. Every table must have rivals."""
    names = lessons[0].facts
    # By lesson and rival: how the rival's facts differ from the seat's own.
    leads = np.zeros((len(lessons), _MOST_SEATS - 1, len(names.seats[0])))
    absent = np.full(leads.shape[:2], _NEVER)
    for number, lesson in enumerate(lessons):
        seats = _table_of(lesson.facts.seats)
        rivals = np.delete(seats - seats[lesson.seat], lesson.seat, axis=0)
        leads[number, : len(rivals)] = rivals
        absent[number, : len(rivals)] = 0
    own = _table_of([lesson.facts.own for lesson in lessons])
    steepness = _table_of([lesson.facts.steepness for lesson in lessons])
    borders = [len(names.seats[0]), len(names.seats[0]) + len(names.own)]

    def log_odds(factors: Array) -> Array:
        of_seats, of_own, of_steepness = np.split(factors, borders)
        behind = leads @ of_seats - (own @ of_own)[:, None]
        odds: Array = -logsumexp(np.exp(steepness @ of_steepness)[:, None] * behind + absent, axis=1)
        return odds

    shares = np.array([lesson.share_of_first for lesson in lessons])
    factors = _likeliest(log_odds, shares, np.zeros(borders[1] + len(names.steepness)))
    of_seats, of_own, of_steepness = np.split(factors, borders)
    return {
        "seats": _named(names.seats[0], of_seats),
        "own": _named(names.own, of_own),
        "steepness": _named(names.steepness, of_steepness),
    }
