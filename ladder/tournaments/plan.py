"""A plan says who plays a tournament, and in what format."""

import math
from dataclasses import dataclass

VERSION = 2
FORMATS = ("round_robin", "gauntlet", "swiss", "knockout")
MAX_MATCHES = 100_000
MOST_SEATS = 6


@dataclass(frozen=True)
class Plan:
    """This is all that is fixed before a tournament starts, as far as its pairings and places depend on it."""

    title: str
    format: str
    # Best seed first. A gauntlet's first is its challenger.
    bots: tuple[str, ...]
    # A full table has this many seats.
    players: int
    # Each table plays this many full turns of the seats.
    turns: int
    # Only a Swiss has a set number of rounds.
    rounds: int
    # The smallest table at which the game can be played.
    fewest_seats: int = 2
    # A tournament keeps the rules of the version in which it was made.
    version: int = VERSION

    def most_matches(self) -> int:
        """Returns a bound on the matches, leaving out tables that start again after a disqualification."""
        count = len(self.bots)
        tables = {
            "round_robin": math.comb(count, self.players),
            "gauntlet": math.comb(count - 1, self.players - 1),
            "swiss": self.rounds * (count // self.players),
            "knockout": count,
        }
        return tables[self.format] * self.players * self.turns
