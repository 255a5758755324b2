"""This module turns results into standings. `docs/ratings.md` explains the method."""

import math
from collections import Counter
from dataclasses import replace
from statistics import fmean

import numpy as np

from ladder import bradley_terry
from ladder.bradley_terry import ELO_PER_UNIT, Floats, Ints, Pairs, linked_groups
from ladder.intervals import Uncertainty
from ladder.placing import best_known, placed_bots
from ladder.results import Results, pairs_in
from ladder.standing import AVERAGE_ELO, Z95, Standing, in_table_order
from ladder.store import Anchor
from ladder.success_rate import rated_alone, success_rate_of


class Fitted:
    """This is the Bradley-Terry model, fitted to some results."""

    def __init__(self, results: Results, start: Floats | None = None) -> None:
        """Strengths from an earlier fit, as `start`, save time and do not change the answer."""
        self._results = results
        self._index = {name: index for index, name in enumerate(results.names)}
        self._pairs = pairs_in(results.batches, len(results.names))
        self.strengths = bradley_terry.fit(self._pairs, start)
        self._groups = _numbered_groups(self._pairs)
        self._uncertainty = Uncertainty(results, self._pairs, self.strengths, self._groups)
        self._all_play_alone = results.outcomes.any() and not self._groups.any()

    def standings(self, anchor: Anchor | None = None) -> list[Standing]:
        """Returns them in table order. The rated bots average 1500, unless an anchor fixes the scale."""
        if anchor and anchor.bot in self._index:
            standings = self._unshifted(anchor.bot)
            shift = anchor.elo - standings[self._index[anchor.bot]].elo
        else:
            standings = self._unshifted(None)
            shift = 0.0
        return in_table_order(_shifted(each, shift) for each in standings)

    def doubts_from(self, bot: str) -> dict[str, float]:
        """Returns the standard error, in Elo, of each bot's lead over this one."""
        if self._all_play_alone:
            doubts = {each.bot: each.doubt for each in self._unshifted(None)}
            return {name: math.hypot(doubt, doubts[bot]) for name, doubt in doubts.items()}
        errors = _in_elo(self._uncertainty.variances_from(self._index[bot]))
        return dict(zip(self._results.names, errors.tolist(), strict=True))

    def _unshifted(self, anchor: str | None) -> list[Standing]:
        """Returns the standings in the order of the names, around 1500. Only their intervals heed the anchor."""
        results = self._results
        uncertainty = self._uncertainty
        known = best_known(uncertainty.information.diagonal, self._groups)
        doubts = _in_elo(uncertainty.variances(known))
        placed = placed_bots(self._pairs, results.matches, doubts, known)
        margins = Z95 * _in_elo(self._variances_on_scale(anchor))
        # The prior centres every group on zero.
        elos = AVERAGE_ELO + ELO_PER_UNIT * self.strengths
        standings = []
        for index, name in enumerate(results.names):
            outcomes = int(results.outcomes[index])
            group = int(self._groups[index])
            standing = Standing(
                bot=name,
                elo=float(elos[index]),
                low=float(elos[index] - margins[index]),
                high=float(elos[index] + margins[index]),
                matches=int(results.matches[index]),
                group=group if group > 0 else None,
                success_rate=success_rate_of(int(results.successes[index]), outcomes) if outcomes else None,
                provisional=not placed[index],
                doubt=float(doubts[index]),
            )
            standings.append(standing)
        return rated_alone(standings, anchor) if self._all_play_alone else standings

    def _variances_on_scale(self, anchor: str | None) -> Floats:
        """Measures the variances from whatever fixes the scale, so that they include the doubt about that too."""
        if anchor is not None:
            return self._uncertainty.variances_from(self._index[anchor])
        return self._uncertainty.variances_from_average()


def frozen_standings(fresh: Fitted, whole: list[Standing], anchor: Anchor | None) -> list[Standing]:
    """Returns the standings once entries have closed. `whole` has the standings from all matches, with that anchor.

    An entrant may have picked a version for its luck, so only the fresh matches count. A bot that has none keeps
    its earlier rating, moved to the same scale, and takes no place.
    """
    earlier = {each.bot: each for each in whole}
    played = {each.bot: each for each in fresh.standings() if each.matches}
    # The two fits have scales of their own. This finds how far apart those lie.
    gaps = [each.elo - earlier[name].elo for name, each in played.items()]
    gap = fmean(gaps) if gaps else 0.0
    if anchor and anchor.bot in played:
        played = {each.bot: each for each in fresh.standings(anchor) if each.matches}
        gap = 0.0
    elif anchor and anchor.bot in earlier:
        # The anchor is out of play, so only the earlier matches tie the others to it.
        played = {name: _shifted(each, -gap, earlier[anchor.bot].doubt) for name, each in played.items()}
        gap = 0.0
    standings = []
    for name, each in earlier.items():
        if name in played:
            standings.append(replace(played[name], matches=each.matches))
        else:
            standings.append(replace(_shifted(each, gap), provisional=True))
    return in_table_order(standings)


def _shifted(standing: Standing, shift: float, doubt_of_shift: float = 0.0) -> Standing:
    """Moves a standing along the scale, widens its interval by the doubt about the shift, and rounds it as shown."""
    elo = standing.elo + shift
    below = math.hypot(standing.elo - standing.low, Z95 * doubt_of_shift)
    above = math.hypot(standing.high - standing.elo, Z95 * doubt_of_shift)
    return replace(
        standing,
        elo=round(elo, 2),
        low=round(elo - below, 2),
        high=round(elo + above, 2),
        doubt=round(standing.doubt, 2),
    )


def _in_elo(variances: Floats) -> Floats:
    """Turns variances of strengths into standard errors in Elo."""
    return np.asarray(ELO_PER_UNIT * np.sqrt(variances))


def _numbered_groups(pairs: Pairs) -> Ints:
    """Numbers each bot's group from 1, largest first. A bot that has met no rival gets 0."""
    groups = linked_groups(pairs).tolist()
    numbers = {}
    for number, (group, size) in enumerate(Counter(groups).most_common(), 1):
        numbers[group] = number if size > 1 else 0
    return np.array([numbers[group] for group in groups], np.intp)
