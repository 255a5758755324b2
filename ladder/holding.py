"""For a game in which the seats defend something together: how often it holds with each bot at the table."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from ladder.standing import AVERAGE_ELO, Z95, Holding, Standing

# Keeps a perfect record finite.
_LEAST_SHARE = 0.001


def _holding(held: int, matches: int) -> Holding:
    """With Wilson's interval, which stays honest at 0% and 100%."""
    middle = (held + Z95**2 / 2) / (matches + Z95**2)
    margin = Z95 * math.sqrt(held * (matches - held) / matches + Z95**2 / 4) / (matches + Z95**2)
    return Holding(round(held / matches, 4), round(max(0, middle - margin), 4), round(min(1, middle + margin), 4))


def _elo(share: float) -> float:
    share = max(_LEAST_SHARE, min(1 - _LEAST_SHARE, share))
    return 400 * math.log10(share / (1 - share))


def with_holding(standings: Sequence[Standing], counts: Mapping[str, tuple[int, int]]) -> list[Standing]:
    """`counts` has the times held, and the matches that had an outcome.

    If no bot has ever met a rival, all play alone. They are then ranked by that share, as odds on the Elo scale.
    """
    shares = {bot: _holding(*count) for bot, count in counts.items() if count[1]}
    standings = [replace(each, held=shares.get(each.bot)) for each in standings]
    if not shares or any(each.group for each in standings):
        return list(standings)
    zero = AVERAGE_ELO - fmean(_elo(each.share) for each in shares.values())
    alone = []
    for each in standings:
        if each.held:
            elo, low, high = (round(zero + _elo(share), 2) for share in each.held)
            each = replace(each, elo=elo, low=low, high=high)
        alone.append(each)
    return sorted(alone, key=lambda each: (-each.held.share if each.held else 1, each.bot))
