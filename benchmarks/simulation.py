"""Simulates ladders of imaginary bots whose true strengths are known: ours, and two others to measure it against."""

import math
import random
from abc import ABC, abstractmethod
from statistics import fmean

from openskill.models import PlackettLuce, PlackettLuceRating

from benchmarks.ratings import finish
from ladder.bradley_terry import ELO_PER_UNIT
from ladder.finish import Finish
from ladder.fitting import Fitted, frozen_standings
from ladder.matchmaking import Matchmaker
from ladder.ratings import Ratings
from ladder.settling import Settlement
from ladder.standing import AVERAGE_ELO, Z95, Standing, in_table_order
from ladder.store import Anchor, Freeze
from ladder.time_shares import Timing

# What a seat of an ordinary bot takes in one match, and what the referee adds.
USUAL_SECONDS = 0.01
REFEREE_SECONDS = 0.002


class SimulatedLadder(ABC):
    """Plays imaginary matches. A subclass says how bots are paired, and how they are rated."""

    def __init__(self, seats: int, dice: random.Random) -> None:
        self.seats = seats
        self.dice = dice
        self.truth: dict[str, float] = {}
        self.pool: list[str] = []
        self.seconds_of: dict[str, float] = {}
        # The machine's time so far.
        self.clock = 0.0

    def add(self, bot: str, elo: float, seconds: float = USUAL_SECONDS) -> None:
        self.truth[bot] = elo
        self.seconds_of[bot] = seconds
        self.restore(bot)

    def restore(self, bot: str) -> None:
        self.set_pool([*self.pool, bot])

    def retire(self, bot: str) -> None:
        self.set_pool([each for each in self.pool if each != bot])

    def set_pool(self, pool: list[str]) -> None:
        self.pool = pool

    def play(self, matches: int) -> list[Finish]:
        return [self.play_one() for _ in range(matches)]

    def play_one(self, around: str | None = None) -> Finish:
        """Plays one match, in which the bot `around` has a seat if it is given."""
        table = self.pair(around)
        seat_seconds = [self.seconds_of[bot] for bot in table]
        timing = Timing(REFEREE_SECONDS + sum(seat_seconds), seat_seconds)
        self.clock += timing.seconds
        result = finish(table, self.truth, self.dice)
        self.record(result, timing)
        return result

    def freeze(self, freeze: Freeze) -> None:
        """A ladder that has no freeze plays on until its bots have as many more matches, on average."""
        self.play(freeze.matches_each * len(self.pool) // self.seats)

    def averaged_bots(self) -> list[str]:
        """Lists the bots whose ratings average 1500 if there is no anchor."""
        return [each.bot for each in self.standings() if each.matches]

    @abstractmethod
    def pair(self, around: str | None) -> list[str]: ...

    @abstractmethod
    def record(self, result: Finish, timing: Timing) -> None: ...

    @abstractmethod
    def standings(self, anchor: Anchor | None = None) -> list[Standing]: ...


class AtRandom(SimulatedLadder):
    """Pairs at random, and rates in our way."""

    def __init__(self, seats: int, dice: random.Random) -> None:
        super().__init__(seats, dice)
        self.ratings = Ratings()

    def pair(self, around: str | None) -> list[str]:
        if around:
            others = [bot for bot in self.pool if bot != around]
            return [around, *self.dice.sample(others, self.seats - 1)]
        return self.dice.sample(self.pool, self.seats)

    def record(self, result: Finish, timing: Timing) -> None:
        self.ratings.add([result])

    def standings(self, anchor: Anchor | None = None) -> list[Standing]:
        return self.ratings.standings(self.truth, anchor)


class Ours(SimulatedLadder):
    """Uses the real matchmaker, fit and freeze, as a running ladder calls them."""

    def __init__(self, seats: int, dice: random.Random) -> None:
        super().__init__(seats, dice)
        self.matchmaker = Matchmaker([seats], dice)
        self.ratings = Ratings()
        # The ratings from the matches since the freeze began. None before that.
        self.fresh: Ratings | None = None
        self._played = 0
        self._played_at_last_fit = 0

    def set_pool(self, pool: list[str]) -> None:
        super().set_pool(pool)
        self.matchmaker.set_pool(pool)

    def pair(self, around: str | None) -> list[str]:
        return self.matchmaker.pair(around)

    def record(self, result: Finish, timing: Timing) -> None:
        self.ratings.add([result])
        self.matchmaker.record(result, timing)
        self._played += 1
        if self.fresh:
            self.fresh.add([result])
        elif self._played > 1.5 * self._played_at_last_fit + 20:
            self._played_at_last_fit = self._played
            self.matchmaker.adopt(self.standings())

    def freeze(self, freeze: Freeze) -> None:
        """Rates from new matches alone, and plays until no bot needs more of them."""
        self.fresh = Ratings()
        while True:
            self.settlement = Settlement(Fitted(self.fresh.results(self.truth)), freeze, self.pool)
            needs = self.settlement.needs()
            if not needs:
                return
            self.matchmaker.adopt([each for each in self.settlement.standings if each.matches])
            self.matchmaker.set_needs(needs)
            while self.matchmaker.has_needs:
                self.play_one()

    def averaged_bots(self) -> list[str]:
        ratings = self.fresh or self.ratings
        return list(ratings.results().names)

    def standings(self, anchor: Anchor | None = None) -> list[Standing]:
        whole = self.ratings.standings(self.truth, anchor)
        if not self.fresh:
            return whole
        return frozen_standings(Fitted(self.fresh.results(self.truth)), whole, anchor)


class OpenSkill(SimulatedLadder):
    """Uses OpenSkill's default model. Each bot in turn meets the rivals nearest in mu, which makes a draw likeliest.

    Its mu and sigma become Elo by the odds that its own model gives among settled bots. Every bot has a place.
    """

    def __init__(self, seats: int, dice: random.Random) -> None:
        super().__init__(seats, dice)
        self._model = PlackettLuce()
        self._skills: dict[str, PlackettLuceRating] = {}
        self._matches: dict[str, int] = {}
        self._turn = 0
        self._elo_per_mu = ELO_PER_UNIT / (math.sqrt(seats) * self._model.beta)

    def add(self, bot: str, elo: float, seconds: float = USUAL_SECONDS) -> None:
        super().add(bot, elo, seconds)
        self._skills[bot] = self._model.rating()
        self._matches[bot] = 0

    def pair(self, around: str | None) -> list[str]:
        self._turn += 1
        first = around or self.pool[self._turn % len(self.pool)]
        mu = self._skills[first].mu
        others = [bot for bot in self.pool if bot != first]
        others.sort(key=lambda bot: abs(self._skills[bot].mu - mu) + self.dice.random())
        return [first, *others[: self.seats - 1]]

    def record(self, result: Finish, timing: Timing) -> None:
        bots = [bot for bot, _ in result]
        ranks: list[float] = [rank for _, rank in result]
        # Each bot is a team of one.
        teams = self._model.rate([[self._skills[bot]] for bot in bots], ranks=ranks)
        for bot, [skill] in zip(bots, teams, strict=True):
            self._skills[bot] = skill
            self._matches[bot] += 1

    def elo_of(self, bot: str) -> float:
        return self._elo_per_mu * self._skills[bot].mu

    def standings(self, anchor: Anchor | None = None) -> list[Standing]:
        played = [bot for bot, count in self._matches.items() if count]
        shift = anchor.elo - self.elo_of(anchor.bot) if anchor else AVERAGE_ELO - fmean(map(self.elo_of, played))
        standings = []
        for bot in played:
            elo = self.elo_of(bot) + shift
            margin = Z95 * self._elo_per_mu * self._skills[bot].sigma
            standings.append(Standing(bot, elo, elo - margin, elo + margin, self._matches[bot], 1, provisional=False))
        return in_table_order(standings)


METHODS: tuple[type[SimulatedLadder], ...] = (Ours, AtRandom, OpenSkill)
