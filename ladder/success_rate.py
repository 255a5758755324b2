"""For a game in which the whole table succeeds or fails: how often it succeeds with each bot at the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ladder.standing import AVERAGE_ELO, PLACED_MATCHES, Z95, Standing, SuccessRate

# Keeps a perfect record finite.
_LEAST_SHARE = 0.001


def success_rate_of(successes: int, matches: int) -> SuccessRate:
    """With Wilson's interval, which stays honest at 0% and 100%."""
    middle = (successes + Z95**2 / 2) / (matches + Z95**2)
    margin = Z95 * math.sqrt(successes * (matches - successes) / matches + Z95**2 / 4) / (matches + Z95**2)
    return SuccessRate(
        round(successes / matches, 4), round(max(0, middle - margin), 4), round(min(1, middle + margin), 4)
    )


def _elo(share: float) -> float:
    share = max(_LEAST_SHARE, min(1 - _LEAST_SHARE, share))
    return 400 * math.log10(share / (1 - share))


def rated_alone(standings: Sequence[Standing], anchor: str | None) -> list[Standing]:
    """For bots that meet no rival. Each is rated by how often it succeeds, as odds on the Elo scale."""
    zero = AVERAGE_ELO - fmean(_elo(each.success_rate.share) for each in standings if each.success_rate)
    alone = [_by_share(each, zero) for each in standings]
    origin = next((each for each in alone if each.bot == anchor), None)
    return [_measured_from(origin, each) for each in alone] if origin else alone


def _by_share(standing: Standing, zero: float) -> Standing:
    if not standing.success_rate:
        return standing
    elo, low, high = (zero + _elo(share) for share in standing.success_rate)
    provisional = standing.matches < PLACED_MATCHES
    return replace(standing, elo=elo, low=low, high=high, provisional=provisional, doubt=(high - low) / 2 / Z95)


def _measured_from(origin: Standing, standing: Standing) -> Standing:
    """The interval of a difference between two separate measurements, by Newcombe's method."""
    if standing is origin:
        return replace(standing, low=standing.elo, high=standing.elo)
    below = math.hypot(standing.elo - standing.low, origin.high - origin.elo)
    above = math.hypot(standing.high - standing.elo, origin.elo - origin.low)
    return replace(standing, low=standing.elo - below, high=standing.elo + above)
