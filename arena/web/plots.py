"""The geometry of the pages' pictures. The templates draw them, as SVG."""

from collections.abc import Mapping, Sequence
from typing import Any

from ladder.standing import Standing, elo_scale

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 470, 8, 196


def interval_bars(standings: Sequence[Standing]) -> list[tuple[float, ...]]:
    """Each low end, rating and high end, in percent of the width."""
    least, most = elo_scale(standings)

    def across(elo: float) -> float:
        # An anchor that is alone on its page spans nothing.
        share = (elo - least) / (most - least) if most > least else 0.5
        return round(max(2, min(98, 2 + 96 * share)), 1)

    return [(across(each.low), across(each.elo), across(each.high)) for each in standings]


def _ticks(least: float, most: float) -> list[int]:
    step = next(step for power in range(12) for first in (1, 2, 5) if (step := first * 10**power) * 5 >= most - least)
    return list(range(-(-round(least) // step) * step, round(most) + 1, step))


def rating_plot(curves: Mapping[str, Sequence[tuple[int, float]]]) -> dict[str, Any] | None:
    if not (curves := {name: curve for name, curve in curves.items() if len(curve) > 1}):
        return None
    moments, elos = zip(*(point for curve in curves.values() for point in curve), strict=True)
    first, last, least, most = min(moments), max(moments), min(elos) - 10, max(elos) + 10

    def across(moment: float) -> float:
        return float(round(_LEFT + (_RIGHT - _LEFT) * (moment - first) / (last - first), 1))

    def down(elo: float) -> float:
        return float(round(_BOTTOM - (_BOTTOM - _TOP) * (elo - least) / (most - least), 1))

    return {
        "lines": {
            name: " ".join(f"{across(moment)},{down(elo)}" for moment, elo in curve) for name, curve in curves.items()
        },
        "elos": [(elo, down(elo)) for elo in _ticks(least, most)],
        "moments": [(moment, across(moment)) for moment in _ticks(first, last)],
    }
