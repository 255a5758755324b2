"""For a game in which the seats defend something together: how often it holds with each bot at the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ladder.standing import AVERAGE_ELO, PLACED_MATCHES, Z95, Holding, Standing

# Keeps a perfect record finite.
_LEAST_SHARE = 0.001


def holding_of(held: int, matches: int) -> Holding:
    """With Wilson's interval, which stays honest at 0% and 100%."""
    middle = (held + Z95**2 / 2) / (matches + Z95**2)
    margin = Z95 * math.sqrt(held * (matches - held) / matches + Z95**2 / 4) / (matches + Z95**2)
    return Holding(round(held / matches, 4), round(max(0, middle - margin), 4), round(min(1, middle + margin), 4))


def _elo(share: float) -> float:
    share = max(_LEAST_SHARE, min(1 - _LEAST_SHARE, share))
    return 400 * math.log10(share / (1 - share))


def rated_alone(standings: Sequence[Standing], anchor: str | None) -> list[Standing]:
    """For bots that meet no rival. Each is rated by how often it holds, as odds on the Elo scale."""
    zero = AVERAGE_ELO - fmean(_elo(each.held.share) for each in standings if each.held)
    alone = [_by_share(each, zero) for each in standings]
    origin = next((each for each in alone if each.bot == anchor), None)
    return [_measured_from(origin, each) for each in alone] if origin else alone


def _by_share(standing: Standing, zero: float) -> Standing:
    if not standing.held:
        return standing
    elo, low, high = (zero + _elo(share) for share in standing.held)
    provisional = standing.matches < PLACED_MATCHES
    return replace(standing, elo=elo, low=low, high=high, provisional=provisional, doubt=(high - low) / 2 / Z95)


def _measured_from(origin: Standing, standing: Standing) -> Standing:
    """The interval of a difference between two separate measurements, by Newcombe's method."""
    if standing is origin:
        return replace(standing, low=standing.elo, high=standing.elo)
    below = math.hypot(standing.elo - standing.low, origin.high - origin.elo)
    above = math.hypot(standing.high - standing.elo, origin.elo - origin.low)
    return replace(standing, low=standing.elo - below, high=standing.elo + above)
