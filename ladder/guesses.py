"""This module keeps a running guess at each bot's strength, so a pairing costs the same after any number of matches.

The guesses only steer who plays whom. The standings come from a full fit, which replaces the guesses now and then.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from ladder.bradley_terry import ELO_PER_UNIT, PRIOR_SPREAD, Ints, chance
from ladder.finish import Finish
from ladder.results import points_against
from ladder.standing import PLACED_DOUBT, PLACED_MATCHES, PLACED_ONE_SIDED, Standing

# Such an array has one row for each bot, with the fields of `_GUESS`.
GuessArray = np.ndarray[tuple[int], np.dtype[np.void]]

_GUESS = np.dtype(
    [
        ("strength", float),
        ("variance", float),
        ("matches", int),
        # This counts its matches against placed bots since the guesses began. Each rival is a share of a match.
        ("against_placed", float),
        ("placed", bool),
        # Bots that a chain of matches links have the same number.
        ("group", int),
    ]
)
# A guess leaves out the doubt about the rivals, so it must be a little surer than the fit has to be.
_PLACED_VARIANCE = (0.9 * PLACED_DOUBT / ELO_PER_UNIT) ** 2


class Guesses:
    """This holds the guess for every bot that has been named to it."""

    def __init__(self) -> None:
        self._index: dict[str, int] = {}
        self.bots: GuessArray = np.zeros(0, _GUESS)

    def indices(self, names: Sequence[str]) -> Ints:
        """Returns where these bots are in `bots`. An unknown one is added, at the average strength."""
        for name in names:
            self._index.setdefault(name, len(self._index))
        if len(self._index) > len(self.bots):
            added = np.zeros(len(self._index) - len(self.bots), _GUESS)
            added["variance"] = PRIOR_SPREAD**2
            added["group"] = np.arange(len(self.bots), len(self._index))
            self.bots = np.append(self.bots, added)
        return np.array([self._index[name] for name in names], int)

    def adopt(self, standings: Sequence[Standing]) -> None:
        """Replaces the guesses for these bots by the results of a full fit."""
        # An anchor may have put the average anywhere.
        elos = [each.elo for each in standings if each.matches]
        average = fmean(elos) if elos else 0.0
        indices = self.indices([each.bot for each in standings])
        for index, each in zip(indices, standings, strict=True):
            bot = self.bots[index]
            bot["strength"] = (each.elo - average) / ELO_PER_UNIT if each.matches else 0
            bot["variance"] = min(PRIOR_SPREAD, max(1, each.doubt) / ELO_PER_UNIT) ** 2
            bot["matches"] = each.matches
            bot["placed"] = not each.provisional
            # A bot that has met nobody has its index for a group, so the fit's groups take the negative numbers.
            bot["group"] = -each.group if each.group else index

    def record(self, finish: Finish) -> None:
        """Updates the guesses for the bots of one match, and joins their groups."""
        table = self.indices([bot for bot, _ in finish])
        seated = self.bots[table]
        _update_strengths(seated, np.array([rank for _, rank in finish]))
        _update_placing(seated)
        self.bots[table] = seated
        joined, *others = set(seated["group"].tolist())
        for group in others:
            self.bots["group"][self.bots["group"] == group] = joined


def _update_strengths(seated: GuessArray, ranks: Ints) -> None:
    """Takes one step of Newton's method for each bot, allowing for the doubt about its rivals."""
    strength = seated["strength"]
    variance = seated["variance"]
    # Each matrix here has a row for each bot, and a column for each of its rivals.
    is_rival = 1 - np.eye(len(seated))
    # A result against a rival whose own strength is in doubt counts for less.
    trust = (1 + 3 * variance / np.pi**2) ** -0.5 * is_rival
    above = chance(trust * (strength[:, None] - strength))
    points = points_against(ranks[:, None], ranks)
    surprise = trust * (points - above)
    information = (trust**2 * above * (1 - above)).sum(axis=1)
    # The pairs of one match tell less than as many separate games.
    weight = 3 / (len(seated) + 1)
    seated["variance"] = 1 / (1 / variance + weight * information)
    seated["strength"] += weight * seated["variance"] * surprise.sum(axis=1)


def _update_placing(seated: GuessArray) -> None:
    """Counts the match, and places bots by the rule of `ladder/placing.py`, as far as a guess can."""
    seated["matches"] += 1
    if seated["placed"].all():
        return
    rivals = len(seated) - 1
    seated["against_placed"] += seated["placed"].sum() / max(1, rivals)
    is_sure = seated["variance"] <= _PLACED_VARIANCE if rivals else True
    seated["placed"] |= (seated["matches"] >= PLACED_MATCHES) & is_sure
    seated["placed"] |= seated["against_placed"] >= PLACED_ONE_SIDED
