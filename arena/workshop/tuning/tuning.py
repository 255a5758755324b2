"""The course of a tuning: rounds of trials, then the choice of a winner, then fresh matches that measure it.

The search's own scores would flatter its winner, which was chosen for them. So the gain comes from the fresh matches
alone, and their number is fixed before the first is played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.programs.parameters import Parameter, defaults_of
from arena.workshop.tuning.gain import difference, lead_from
from arena.workshop.tuning.schedule import Schedule
from arena.workshop.tuning.search import Search, Trial, Values
from engine.dice import derive
from ladder.sprt import Lead

# The first trials are spread at random, so that the surface has something to go on everywhere.
_RANDOM_SHARE = 0.3
# The confirming matches are handed out in rounds of up to this many, which bounds the memory.
_LONGEST_ROUND = 10_000


class Fixture(NamedTuple):
    """One match to be played."""

    # Its place among all matches of the tuning, from 0.
    number: int
    values: Values
    # Counts up within a trial or the confirmation, and decides the bot's seat and its rivals.
    table: int


@dataclass
class History:
    """All that has happened so far. It is enough to resume from."""

    # The values of each trial, played or not.
    trials: list[Values] = field(default_factory=list)
    winner: Values | None = None
    # The bot's points in each match, in order.
    points: list[float] = field(default_factory=list)


class Tuning:
    """Play each of its `rounds`, and add the bot's points in each match to `history.points`."""

    def __init__(
        self, parameters: Sequence[Parameter], schedule: Schedule, sides: int, seed: str, history: History
    ) -> None:
        """`sides` is 1 if the bot plays against its defaults, and 2 if those must play the same rivals in turn."""
        self.schedule = schedule
        self.history = history
        self.defaults = defaults_of(parameters)
        self._search = Search(parameters)
        self._sides = sides
        self._seed = seed

    def history_fits(self) -> bool:
        """Whether the history could have come from this tuning. One that was read from a file may have been edited."""
        history = self.history
        winners = [] if history.winner is None else [history.winner]
        if any(values.keys() != self.defaults.keys() for values in history.trials + winners):
            return False
        planned = len(history.trials) * self.schedule.matches_per_trial
        if winners:
            return planned == self.schedule.search_matches <= len(history.points) <= self.schedule.matches
        return len(history.points) <= planned <= self.schedule.search_matches

    def rounds(self) -> Iterator[list[Fixture]]:
        """Yields the matches that remain. Every result of a round must be in before the next round is asked for."""
        history = self.history
        schedule = self.schedule
        while len(history.points) < schedule.search_matches:
            if len(history.points) == len(history.trials) * schedule.matches_per_trial:
                history.trials += self._next_trials()
            yield self._fixtures_until(len(history.trials) * schedule.matches_per_trial)
        if history.winner is None:
            history.winner = self._search.winner(self._finished_trials())
        while history.winner != self.defaults and len(history.points) < schedule.matches:
            yield self._fixtures_until(min(schedule.matches, len(history.points) + _LONGEST_ROUND))

    def gain(self) -> Lead:
        """The winner's lead over the defaults, by the confirming matches so far."""
        fresh = self.history.points[self.schedule.search_matches :]
        if len(fresh) < self._sides:
            return Lead(0.0, 0.0, 0.0)
        if self._sides == 1:
            return lead_from(fresh)
        return difference(lead_from(fresh[0::2]), lead_from(fresh[1::2]))

    def fixture(self, number: int) -> Fixture:
        if number < self.schedule.search_matches:
            trial, table = divmod(number, self.schedule.matches_per_trial)
            return Fixture(number, self.history.trials[trial], table)
        assert self.history.winner is not None
        table, side = divmod(number - self.schedule.search_matches, self._sides)
        return Fixture(number, self.defaults if side else self.history.winner, table)

    def _fixtures_until(self, end: int) -> list[Fixture]:
        return [self.fixture(number) for number in range(len(self.history.points), end)]

    def _next_trials(self) -> list[Values]:
        done = len(self.history.trials)
        count = min(self.schedule.trials_per_round, self.schedule.trials - done)
        seed = int.from_bytes(derive(self._seed, f"trials from {done}")[:4], "big")
        if done == 0:
            return [self.defaults, *self._search.at_random(count - 1, seed)]
        if done < _RANDOM_SHARE * self.schedule.trials:
            return self._search.at_random(count, seed)
        return self._search.promising(self._finished_trials(), count, seed)

    def _finished_trials(self) -> list[Trial]:
        size = self.schedule.matches_per_trial
        points = self.history.points
        return [
            Trial(values, points[number * size : (number + 1) * size])
            for number, values in enumerate(self.history.trials)
        ]
