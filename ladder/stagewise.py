"""This module works out how far a 95% interval must reach when the results themselves chose the moment to stop.

A sequential test tends to stop on a lucky run, so the usual 1.96 standard errors each way miss too often.
Instead, all the ways in which the test can end are ranked, in the stage-wise order: a quick "better" is highest,
then a slow one, then no verdict, then a slow "not better", and a quick one is lowest. A true lead is ruled out
if under 2.5% of its tests would end as high as ours did, or under 2.5% as low.

Those chances are worked out for a Brownian motion, which the evidence resembles.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr

from ladder.likelihood import zero_of

_TAIL = 0.025
# A walk that is read only in steps passes a bound by about this many standard deviations of a step (Siegmund).
_OVERSHOOT = 0.583
_TIME_SLICES = 200
_LARGEST_Z = 40.0


class Reach(NamedTuple):
    """These are the z-scores of an interval's ends. Without a stopping rule they would be 1.96 and -1.96."""

    low_end: float
    high_end: float


@dataclass(frozen=True)
class Walk:
    """This is the path of a test's evidence, from 0 to its end. Time is measured by the variance that has built up."""

    lower_bound: float
    upper_bound: float
    end: float
    duration: float
    # How often the test was read, the last time included.
    looks: int

    def reach(self) -> Reach:
        low_end = zero_of(lambda z: self._chance_of_ending_higher(z) - _TAIL, -_LARGEST_Z, _LARGEST_Z)
        high_end = zero_of(lambda z: self._chance_of_ending_higher(z) - (1 - _TAIL), -_LARGEST_Z, _LARGEST_Z)
        return Reach(low_end, high_end)

    def _chance_of_ending_higher(self, z: float) -> float:
        """Returns the chance that a test ranks above ours.

        It assumes the drift at which our end lies `z` standard deviations above the expected one.
        """
        without_stopping = float(ndtr(-z))
        if self.looks < 2:
            return without_stopping
        drift = (self.end - z * math.sqrt(self.duration)) / self.duration
        # An earlier stop at the top ranks higher even if it would have fallen back, and one at the bottom never does.
        fell_back = self._top.chance_of_stopping_then_returning(drift, self.end)
        climbed_back = self._bottom.chance_of_stopping_then_returning(-drift, -self.end)
        return without_stopping + fell_back - climbed_back

    @cached_property
    def _top(self) -> "_Bound":
        return _Bound(self.upper_bound, -self.lower_bound, self.duration, self.looks)

    @cached_property
    def _bottom(self) -> "_Bound":
        """The lower bound is turned upside down, so that it too is reached by going up."""
        return _Bound(-self.lower_bound, self.upper_bound, self.duration, self.looks)


class _Bound:
    """This bound lies at `height` above the start, and the other bound lies at `depth` below the start."""

    def __init__(self, height: float, depth: float, duration: float, looks: int) -> None:
        step = duration / looks
        overshoot = _OVERSHOOT * math.sqrt(step)
        self._height = height + overshoot
        # Only stops before the last look count. Early slices are thinner, since a near bound is reached at once.
        edges = (duration - step) * np.linspace(0, 1, _TIME_SLICES + 1) ** 2
        self._times = (edges[:-1] + edges[1:]) / 2
        self._time_left = duration - self._times
        log_densities = _log_arrival_density(self._times, self._height, depth + overshoot)
        self._log_chances = log_densities + np.log(np.diff(edges))

    def chance_of_stopping_then_returning(self, drift: float, end: float) -> float:
        """Returns the chance that a walk stops here before the last look, yet would have finished below `end`."""
        stops = np.exp(self._log_chances + drift * self._height - drift**2 * self._times / 2)
        returns = ndtr((end - self._height - drift * self._time_left) / np.sqrt(self._time_left))
        return float(stops @ returns)


def _log_arrival_density(times: NDArray[np.float64], height: float, depth: float) -> NDArray[np.float64]:
    """Returns the log density, at each time, of a walk without drift first reaching `height`.

    Only walks that have never been down to `-depth` count.
    """
    width = height + depth
    # This is the method of images. Mirror images of the bound that lie far beyond the walk's range add nothing.
    images = 1 + math.ceil(4 * math.sqrt(times[-1]) / width)
    distances = height + 2 * width * np.arange(-images, images + 1)[:, None]
    # The nearest image's exponent is kept apart, since alone it may be too small for a float.
    series = (distances * np.exp((height**2 - distances**2) / (2 * times))).sum(axis=0)
    log_series: NDArray[np.float64] = np.log(np.maximum(series, 1e-300))
    return log_series - height**2 / (2 * times) - np.log(2 * math.pi * times**3) / 2
