"""The mean of shares from 0 to 1, such as a bot's score in each match, with its 95% interval."""

import math
from dataclasses import dataclass
from typing import NamedTuple

# So many wins and as many losses are imagined when the interval is computed. Without them, five wins in five matches
# would seem to prove 100%. The idea is Agresti and Coull's, for shares that are all 0 or 1.
_IMAGINED = 2


class Estimate(NamedTuple):
    """A mean share, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass
class MeanShare:
    """Takes shares that are independent of each other. So a match gives one, even if a bot had several seats in it."""

    count: int = 0
    total: float = 0.0
    total_of_squares: float = 0.0

    def add(self, share: float) -> None:
        self.count += 1
        self.total += share
        self.total_of_squares += share * share

    def estimate(self) -> Estimate:
        """Call this after at least one `add`."""
        from scipy.special import stdtrit

        mean = self.total / self.count
        count = self.count + 2 * _IMAGINED
        centre = (self.total + _IMAGINED) / count
        variance = (self.total_of_squares + _IMAGINED) / count - centre * centre
        students_t = float(stdtrit(count - 1, 0.975))
        margin = students_t * math.sqrt(variance / count)
        return Estimate(mean, max(0.0, min(mean, centre - margin)), min(1.0, max(mean, centre + margin)))
