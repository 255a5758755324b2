"""Chooses the values to try next, and in the end the best ones.

Optuna's samplers take each trial's score for the truth, and a score from a dozen matches is mostly luck. So most
trials go where a smooth surface through all trials says that the score could be highest. A share comes from Optuna's
TPE sampler, which looks closely around the best trials, in case the peak is too narrow for the surface to show it.
The winner is the top of the surface, and not the best trial.
"""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution

from arena.programs.parameters import Parameter
from arena.workshop.tuning.surface import Array, Surface

Values = dict[str, float]

_TPE_SHARE = 0.25
# Each trial that the surface chooses is the most promising of so many random points.
_CANDIDATES = 60
# The top of the surface is sought one parameter at a time, among so many values of each.
_GRID = 101
_SWEEPS = 3
# A parameter leaves its default only for at least this much more score, which is about one Elo.
_LEAST_GAIN = 0.0015
# It keeps the surface's equations solvable when all matches have ended alike.
_LEAST_VARIANCE = 0.001


class Trial(NamedTuple):
    """One set of values, and the points that it got in each of its matches."""

    values: Values
    points: Sequence[float]


class Search:
    """It remembers nothing, so a search that is resumed goes on just as it would have."""

    def __init__(self, parameters: Sequence[Parameter]) -> None:
        self._parameters = parameters
        self._distributions = {parameter.name: _distribution_of(parameter) for parameter in parameters}
        optuna.logging.set_verbosity(optuna.logging.ERROR)

    def at_random(self, count: int, seed: int) -> list[Values]:
        study = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed))
        return self._ask(study, count)

    def promising(self, trials: Sequence[Trial], count: int, seed: int) -> list[Values]:
        from_optuna = self._near_the_best(trials, round(count * _TPE_SHARE), seed)
        surface = self._surface_through(trials)
        random = np.random.default_rng(seed)
        from_surface = []
        for _ in range(count - len(from_optuna)):
            candidates = [self._values_at(point) for point in random.random((_CANDIDATES, len(self._parameters)))]
            hopes = surface.score_at(self._points_of(candidates), standard_errors=+1)
            from_surface.append(candidates[hopes.argmax()])
        return from_optuna + from_surface

    def winner(self, trials: Sequence[Trial]) -> Values:
        """Climbs the surface from its highest trial. It is wary of places where there have been few trials."""
        surface = self._surface_through(trials)

        def scores_of(candidates: Sequence[Values]) -> Array:
            return surface.score_at(self._points_of(candidates), standard_errors=-1)

        tried = [trial.values for trial in trials]
        best = tried[scores_of(tried).argmax()]
        for _ in range(_SWEEPS):
            for parameter in self._parameters:
                options = [parameter.default, *(_value_at(parameter, share) for share in np.linspace(0, 1, _GRID))]
                candidates = [{**best, parameter.name: option} for option in options]
                scores = scores_of(candidates)
                scores[0] += _LEAST_GAIN
                best = candidates[scores.argmax()]
        return best

    def _near_the_best(self, trials: Sequence[Trial], count: int, seed: int) -> list[Values]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True, constant_liar=False)
        study = optuna.create_study(direction="maximize", sampler=sampler)
        for values, points in trials:
            score = float(np.mean(points))
            study.add_trial(optuna.trial.create_trial(params=values, distributions=self._distributions, value=score))
        return self._ask(study, count)

    def _ask(self, study: optuna.Study, count: int) -> list[Values]:
        asked = [study.ask(self._distributions).params for _ in range(count)]
        return [{each.name: _rounded(each, values[each.name]) for each in self._parameters} for values in asked]

    def _surface_through(self, trials: Sequence[Trial]) -> Surface:
        points = np.array([trial.points for trial in trials])
        matches = points.shape[1]
        # How much single matches differ under the same values. Trials of one match can only tell the total variance.
        variance = points.var(axis=1, ddof=1).mean() if matches > 1 else points.var()
        noise = max(float(variance), _LEAST_VARIANCE) / matches
        return Surface(self._points_of([trial.values for trial in trials]), points.mean(axis=1), noise)

    def _points_of(self, candidates: Sequence[Values]) -> Array:
        """Scales each value to lie between 0 and 1."""
        lows = np.array([parameter.low for parameter in self._parameters])
        highs = np.array([parameter.high for parameter in self._parameters])
        table = np.array([[values[parameter.name] for parameter in self._parameters] for values in candidates])
        points: Array = (table - lows) / (highs - lows)
        return points

    def _values_at(self, point: Array) -> Values:
        return {each.name: _value_at(each, share) for each, share in zip(self._parameters, point, strict=True)}


def _distribution_of(parameter: Parameter) -> BaseDistribution:
    if parameter.is_whole:
        return IntDistribution(int(parameter.low), int(parameter.high))
    return FloatDistribution(parameter.low, parameter.high)


def _value_at(parameter: Parameter, share: float) -> float:
    """The value that lies this share of the way through the range."""
    # With this margin, the two ends get as large a share as any other whole number.
    margin = 0.5 if parameter.is_whole else 0.0
    width = parameter.high - parameter.low + 2 * margin
    return _rounded(parameter, parameter.low - margin + float(share) * width)


def _rounded(parameter: Parameter, value: float) -> float:
    """Rounds to about a thousandth of the range. No number of matches could tell finer steps apart."""
    if parameter.is_whole:
        short: float = round(value)
    else:
        short = round(value, 3 - round(math.log10(parameter.high - parameter.low)))
    return min(max(short, parameter.low), parameter.high)
