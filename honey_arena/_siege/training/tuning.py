"""Tunes the weights by trial: every expert at a table plays with its own random change to them.

Each deal is played twice, the second time with the opposite changes, so that much of its luck cancels out. The weights
then move a little toward whichever change did better. This is known as an evolution strategy.
"""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from statistics import fmean

from engine.siege.state import SiegeState
from honey_arena._siege.expert.valuation import logistic
from honey_arena._siege.expert.weights import Weights
from honey_arena._siege.training.league import League

# A change multiplies or divides each weight by e to this power.
_CHANGE = 0.35
_FIRST_STEP = 0.05
_LAST_STEP = 0.01
_TABLE_SIZES = (2, 2, 3, 3, 4, 4, 4, 5, 6)
# At half of the tables, each rival is `greedy` with this chance.
_GREEDY_SHARE = 0.7
# Where the castle's fall loses nobody the match, holding it counts this much beside finishing above every rival.
_CASTLE_FOR_ITS_OWN_SAKE = 0.25
# A lead counts smoothly, over about this many points, since that is less noisy than win or loss.
_CLEAR_LEAD = 3.0


def reward(end: SiegeState, seat: int) -> float:
    result = end.result()
    held = float(result.outcome == "held")
    if end.position.mode == "solo":
        return held + sum(end.position.towers) / 12
    points = [score["points"] for score in result.scores]
    own = points.pop(seat)
    above = fmean(logistic((own - rival) / _CLEAR_LEAD) for rival in points)
    if end.position.mode == "standard":
        return held * (0.5 + above)
    return above + _CASTLE_FOR_ITS_OWN_SAKE * held


def _changed(weights: Weights, signs: Sequence[float], amount: float) -> Weights:
    return Weights(*(weight * math.exp(amount * sign) for weight, sign in zip(astuple(weights), signs, strict=True)))


def _seats_of_experts(league: League, rng: random.Random) -> list[bool]:
    seats = 1 if league.game.mode == "solo" else rng.choice(_TABLE_SIZES)
    greedy_share = rng.choice((0, _GREEDY_SHARE))
    return [seat == 0 or rng.random() >= greedy_share for seat in range(seats)]


def tune(league: League, weights: Weights, deals: int) -> Iterator[Weights]:
    """Yields the weights after each deal."""
    rng = random.Random(league.game.mode)
    for deal in range(deals):
        changes = [
            [rng.choice((-1, 1)) for _ in astuple(weights)] if is_expert else None
            for is_expert in _seats_of_experts(league, rng)
        ]
        seed = f"tuning {deal}"
        forward = league.play([_changed(weights, signs, _CHANGE) if signs else None for signs in changes], seed)
        backward = league.play([_changed(weights, signs, -_CHANGE) if signs else None for signs in changes], seed)
        step = _FIRST_STEP + (_LAST_STEP - _FIRST_STEP) * deal / deals
        for seat, signs in enumerate(changes):
            if signs:
                advantage = (reward(forward, seat) - reward(backward, seat)) / 2
                weights = _changed(weights, signs, _CHANGE * step * advantage)
        yield weights
