"""This package works out a tournament's rounds and places from its plan, its results and its disqualifications.

Start with `tournament.py`, which takes in results and says which matches are due. `swiss.py` and `knockout.py` seat a
round, `rounds.py` scores it, and `order.py` ranks the bots.

`docs/tournament-rules.md` has the rules. A proof is checked by working all of this out again, so a change to any
pairing or order needs a new `VERSION`, with the old rule kept beside it.
"""

from ladder.tournaments.plan import FORMATS, MAX_MATCHES, MOST_SEATS, VERSION, Plan
from ladder.tournaments.rounds import WHOLE
from ladder.tournaments.tournament import Disqualification, NotAllowed, Tournament

__all__ = [
    "FORMATS",
    "MAX_MATCHES",
    "MOST_SEATS",
    "VERSION",
    "WHOLE",
    "Disqualification",
    "NotAllowed",
    "Plan",
    "Tournament",
]
