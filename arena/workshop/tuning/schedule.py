"""Divides a tuning's matches between the search and the confirmation."""

import math
from typing import NamedTuple

_SEARCH_SHARE = 0.7
# The surface learns most from many small trials, but its cost grows with the cube of their number.
_MOST_TRIALS = 160
_ROUNDS = 10
# With fewer turns than this, the search or the confirmation would have next to nothing to go on.
FEWEST_TURNS = 10


class Schedule(NamedTuple):
    """A *trial* plays one set of values. The search has rounds of trials, and learns between the rounds."""

    trials: int
    matches_per_trial: int
    trials_per_round: int
    confirming_matches: int

    @property
    def search_matches(self) -> int:
        return self.trials * self.matches_per_trial

    @property
    def matches(self) -> int:
        return self.search_matches + self.confirming_matches


def schedule_for(matches: int, turn: int, sides: int) -> Schedule:
    """Uses up to so many matches, in whole turns. In a `turn` of matches, the bot has each seat against each rival.

    `sides` is 2 if the confirmation has to play the defaults apart from the winner, and otherwise 1.
    """
    search_turns = int(_SEARCH_SHARE * matches / turn)
    turns_per_trial = math.ceil(search_turns / _MOST_TRIALS)
    trials = search_turns // turns_per_trial
    left = matches - trials * turns_per_trial * turn
    return Schedule(
        trials=trials,
        matches_per_trial=turns_per_trial * turn,
        trials_per_round=math.ceil(trials / _ROUNDS),
        confirming_matches=left - left % (turn * sides),
    )
