"""A tournament's rounds and places, from its plan, its results and the organizer's disqualifications.

`docs/tournaments.md` has the rules. A proof is checked by working all of this out again, so a change to any pairing
or order needs a new `VERSION`, with the old rule kept beside it.
"""

from ladder.tournaments.plan import FORMATS, MAX_MATCHES, MOST_SEATS, VERSION, Plan
from ladder.tournaments.table import WHOLE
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
