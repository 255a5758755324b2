"""Estimates a bot's true score at any values of its parameters, from many noisy trials.

A trial of a dozen matches is mostly luck, so the trial with the best score is mostly the luckiest. But similar values
play similarly. So this fits one smooth surface to all trials, by Gaussian process regression. Here a *point* is a list
of values, each scaled to lie between 0 and 1.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize

Array = NDArray[np.float64]

# What is expected before any trial. The fit may move each number by `_LEEWAY` powers of e.
_USUAL_HEIGHT = 0.2
_USUAL_WIDTH = 0.3
_USUAL_TOTAL_WEIGHT = 0.6
_LEEWAY = 3.0
_FIT_STEPS = 15


class _Shape(NamedTuple):
    """How the surface varies."""

    # How far the score varies.
    height: float
    # Over how much of a parameter's range it changes.
    width: float
    # How much each parameter matters. Being small, these favour what each does alone over what several do together.
    weights: Array

    @staticmethod
    def from_logs(logs: Array) -> "_Shape":
        height, width, *weights = np.exp(logs)
        return _Shape(height, width, np.array(weights))

    def distances(self, some: Array, others: Array) -> Array:
        """For each parameter, the squared distance in widths from each of some points to each of the others."""
        gaps = some.T[:, :, None] - others.T[:, None, :]
        return (gaps / self.width) ** 2

    def likenesses(self, distances: Array) -> Array:
        return self.weights[:, None, None] * np.exp(-distances / 2)

    def covariance(self, likenesses: Array) -> Array:
        covariance: Array = self.height**2 * np.prod(1 + likenesses, axis=0)
        return covariance


class Surface:
    """`points` has a row for each trial. `noise` is the variance that luck gives to a trial's score."""

    def __init__(self, points: Array, scores: Array, noise: float) -> None:
        self._points = points
        self._average = float(scores.mean())
        self._leads = scores - self._average
        self._noise = noise * np.eye(len(points))
        count = points.shape[1]
        self._usual_logs = np.log([_USUAL_HEIGHT, _USUAL_WIDTH, *[_USUAL_TOTAL_WEIGHT / count] * count])
        bounds = [(usual - _LEEWAY, usual + _LEEWAY) for usual in self._usual_logs]
        fit = minimize(self._misfit, self._usual_logs, jac=True, bounds=bounds, options={"maxiter": _FIT_STEPS})
        self._shape = _Shape.from_logs(fit.x)
        self._inverse = np.linalg.inv(self._covariance_with_trials(points) + self._noise)

    def score_at(self, points: Array, standard_errors: float = 0.0) -> Array:
        """The estimated score at each of these points, plus so many standard errors of that estimate."""
        covariance = self._covariance_with_trials(points)
        shares = covariance @ self._inverse
        prior_variance = self._shape.height**2 * np.prod(1 + self._shape.weights)
        variances = prior_variance - (shares * covariance).sum(axis=1)
        scores: Array = self._average + shares @ self._leads + standard_errors * np.sqrt(variances.clip(min=0))
        return scores

    def _covariance_with_trials(self, points: Array) -> Array:
        shape = self._shape
        return shape.covariance(shape.likenesses(shape.distances(points, self._points)))

    def _misfit(self, logs: Array) -> tuple[float, Array]:
        """Minus the log of how likely that shape is, given the trials, and the gradient of that."""
        shape = _Shape.from_logs(logs)
        distances = shape.distances(self._points, self._points)
        likenesses = shape.likenesses(distances)
        covariance = shape.covariance(likenesses)
        factor = cho_factor(covariance + self._noise)
        inverse = cho_solve(factor, np.eye(len(covariance)))
        solved = inverse @ self._leads
        surprise = logs - self._usual_logs
        misfit = self._leads @ solved / 2 + np.log(np.diag(factor[0])).sum() + surprise @ surprise / 2
        slopes = (inverse - np.outer(solved, solved)) * covariance / 2
        by_parameter = slopes * likenesses / (1 + likenesses)
        gradient = [2 * slopes.sum(), (by_parameter * distances).sum(), *by_parameter.sum(axis=(1, 2))]
        return float(misfit), np.array(gradient) + surprise
