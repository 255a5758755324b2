"""A running guess at each bot's strength, so that a pairing costs the same after any number of matches.

The guesses only steer who plays whom. The table comes from a full fit, which replaces them now and then.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_SPREAD, Ints, chance
from ladder.finish import Finish
from ladder.standing import PLACED_DOUBT, PLACED_MATCHES, PLACED_ONE_SIDED, Standing

Guess = np.ndarray[tuple[int], np.dtype[np.void]]

_GUESS = np.dtype(
    [
        ("strength", float),
        ("variance", float),
        ("matches", int),
        # Since the guesses began, with each rival counting for its share of a match.
        ("against_placed", float),
        ("placed", bool),
        # Bots that a chain of matches links have the same number.
        ("group", int),
    ]
)
# A guess leaves out the doubt about the rivals, so it must be a little surer than the fit has to be.
_PLACED_VARIANCE = (0.9 * PLACED_DOUBT / ELO_PER_UNIT) ** 2


class Guesses:
    def __init__(self) -> None:
        self._index: dict[str, int] = {}
        self.bots: Guess = np.zeros(0, _GUESS)

    def indices(self, names: Sequence[str]) -> Ints:
        """Where these bots are in `bots`. An unknown one is added, at the average strength."""
        indices = np.array([self._index.setdefault(name, len(self._index)) for name in names], int)
        added = [(0, PRIOR_SPREAD**2, 0, 0, False, index) for index in range(len(self.bots), len(self._index))]
        if added:
            self.bots = np.append(self.bots, np.array(added, _GUESS))
        return indices

    def adopt(self, standings: Sequence[Standing]) -> None:
        # An anchor may have put the average anywhere.
        average = fmean([each.elo for each in standings if each.matches] or [0])
        for index, each in zip(self.indices([each.bot for each in standings]), standings, strict=True):
            bot = self.bots[index]
            bot["strength"] = (each.elo - average) / ELO_PER_UNIT if each.matches else 0
            bot["variance"] = min(PRIOR_SPREAD, max(1, each.doubt) / ELO_PER_UNIT) ** 2
            bot["matches"] = each.matches
            bot["placed"] = not each.provisional
            bot["group"] = -each.group if each.group else index

    def record(self, finish: Finish) -> None:
        table = self.indices([bot for bot, _ in finish])
        seated = self.bots[table]
        _learn(seated, np.array([rank for _, rank in finish]))
        _count(seated)
        self.bots[table] = seated
        joined, *others = set(seated["group"].tolist())
        for group in others:
            self.bots["group"][self.bots["group"] == group] = joined


def _learn(seated: Guess, ranks: Ints) -> None:
    """One step of Newton's method for each bot, allowing for the doubt about its rivals."""
    strength, variance = seated["strength"], seated["variance"]
    trust = (1 + 3 * variance / np.pi**2) ** -0.5 * (1 - np.eye(len(seated)))
    above = chance(trust * (strength[:, None] - strength))
    surprise = trust * (0.5 + 0.5 * np.sign(ranks - ranks[:, None]) - above)
    # The pairs of one match tell less than as many separate games.
    weight = 3 / (len(seated) + 1)
    seated["variance"] = 1 / (1 / variance + weight * (trust**2 * above * (1 - above)).sum(axis=1))
    seated["strength"] += weight * seated["variance"] * surprise.sum(axis=1)


def _count(seated: Guess) -> None:
    """Follows the rule of `ladder/placing.py`, as far as a guess can."""
    seated["matches"] += 1
    if seated["placed"].all():
        return
    rivals = len(seated) - 1
    seated["against_placed"] += seated["placed"].sum() / max(1, rivals)
    is_sure = seated["variance"] <= _PLACED_VARIANCE if rivals else True
    seated["placed"] |= (seated["matches"] >= PLACED_MATCHES) & is_sure
    seated["placed"] |= seated["against_placed"] >= PLACED_ONE_SIDED
