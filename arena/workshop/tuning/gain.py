"""Measures in Elo how much the tuned values gain over the defaults, from the points of the confirming matches."""

import math
from collections import Counter
from collections.abc import Sequence

from ladder.likelihood import ELO_LIMIT, lead_at
from ladder.sprt import Lead

_Z_95 = 1.96
# A short or lopsided record may lack a rare result by chance. So each end of an interval is found with this much of
# the worst result for it added.
_UNSEEN_MATCHES = 0.7


def lead_from(points: Sequence[float]) -> Lead:
    """The lead over whoever gave away these points, with its 95% interval. Their number must be fixed beforehand."""
    counts = Counter(points)
    low = lead_at({**counts, 0.0: counts[0.0] + _UNSEEN_MATCHES}, _Z_95)
    high = lead_at({**counts, 1.0: counts[1.0] + _UNSEEN_MATCHES}, -_Z_95)
    # A perfect record counts as if half a point had gone the other way.
    won = max(sum(points), 0.5)
    lost = max(len(points) - sum(points), 0.5)
    elo = 400 * math.log10(won / lost)
    return Lead(elo, min(low, elo), max(high, elo))


def difference(tuned: Lead, defaults: Lead) -> Lead:
    """How far one lead is above another, where both are over the same rivals but from different matches."""
    elo = tuned.elo - defaults.elo
    # The two errors are independent, so they add like the sides of a right triangle.
    below = math.hypot(tuned.elo - tuned.low, defaults.high - defaults.elo)
    above = math.hypot(tuned.high - tuned.elo, defaults.elo - defaults.low)
    has_no_floor = tuned.low <= -ELO_LIMIT or defaults.high >= ELO_LIMIT
    has_no_ceiling = tuned.high >= ELO_LIMIT or defaults.low <= -ELO_LIMIT
    return Lead(elo, -ELO_LIMIT if has_no_floor else elo - below, ELO_LIMIT if has_no_ceiling else elo + above)
