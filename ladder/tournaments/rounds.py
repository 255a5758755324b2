"""This module has the tables of a round: their matches, and the points that those give."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from ladder.finish import Finish
from ladder.tournaments.plan import Plan

# Points are whole numbers of this part of a match, so that equal scores are equal.
# Every share at a table of up to six seats comes out exactly, at a short table too.
WHOLE = 7200


class Fixture(NamedTuple):
    """This is one match that a table is to play."""

    # The label gives the round, table and match, as in 2.1.4. Once that table has started again, it is 2.1r1.4.
    label: str
    seats: tuple[str, ...]


@dataclass
class Score:
    """This is what each bot has won, at one table or in a whole tournament. `WHOLE` points are one match."""

    points: Counter[str] = field(default_factory=Counter)
    firsts: Counter[str] = field(default_factory=Counter)
    matches: Counter[str] = field(default_factory=Counter)
    # The points that the first of a pair took from the second.
    against: Counter[tuple[str, str]] = field(default_factory=Counter)

    def award(self, bot: str, rival: str, points: int) -> None:
        self.points[bot] += points
        self.against[bot, rival] += points


class TournamentTable:
    """These bots play each other in one round, in a series of matches in which they take turns in the seats."""

    def __init__(self, plan: Plan, name: str, bots: Sequence[str], going_on: int = 0) -> None:
        self._plan = plan
        self._name = name
        # These are the bots as they were paired. A disqualification never changes this.
        self.bots = bots
        # These are the same, without those whose results here were taken away.
        self.counted = list(bots)
        # In a knockout: how many go through, and once the round is over, which.
        self.going_on = going_on
        self.through: Sequence[str] = ()
        self.restarts = 0
        self._finishes: list[Finish] = []
        self._score: Score | None = None
        self.fixtures = self._fixtures()

    @property
    def played(self) -> int:
        return len(self._finishes)

    @property
    def struck(self) -> bool:
        """Says whether the whole table was taken out of the count."""
        return not self.counted

    def record(self, finish: Finish) -> None:
        self._finishes.append(finish)
        self._score = None

    def leave_out(self, bot: str) -> None:
        """Lets the matches stand, and scores them without this bot."""
        self.counted.remove(bot)
        self._score = None

    def start_again_without(self, bot: str) -> None:
        """Drops the results, and plans new matches. The deals are new, since the bots have seen the old ones."""
        self.leave_out(bot)
        self.restarts += 1
        self._finishes = []
        self.fixtures = self._fixtures()

    def strike(self) -> None:
        """Takes the whole table out of the count."""
        self.counted = []
        self.fixtures = []
        self._finishes = []
        self._score = None

    def _fixtures(self) -> list[Fixture]:
        """Plans the matches. There are none if too few bots are left to play, or if all of them go through."""
        size = len(self.counted)
        if size < self._plan.fewest_seats or size <= self.going_on:
            return []
        name = f"{self._name}r{self.restarts}" if self.restarts else self._name
        fixtures = []
        for index in range(size * self._plan.turns):
            # Every other turn goes round the other way, so that each bot has its neighbours on both sides.
            turn = index // size
            backwards = turn % 2 == 1
            order = self.counted[::-1] if backwards else self.counted
            seats = tuple(order[(seat + index) % size] for seat in range(size))
            fixtures.append(Fixture(f"{name}.{index + 1}", seats))
        return fixtures

    @property
    def score(self) -> Score:
        if self._score is None:
            self._score = self._work_out_score()
        return self._score

    def _work_out_score(self) -> Score:
        """Scores the matches played so far, among the bots that still count."""
        score = Score()
        # A Swiss compares points from different tables, so a table keeps its worth when it loses a bot.
        keeps_worth = self._plan.format == "swiss"
        size = len(self.bots if keeps_worth else self.counted)
        if size < 2:
            return score
        # What a bot gets for finishing above one rival in every match.
        at_stake = WHOLE * size * self._plan.turns // (size - 1)
        for finish in self._finishes:
            self._score_match(score, finish, at_stake // len(self.fixtures))
        if keeps_worth:
            self._score_unplayed(score, at_stake)
        return score

    def _score_unplayed(self, score: Score, at_stake: int) -> None:
        """Gives a bot all the points against a disqualified rival, and half against one that it could not play."""
        for bot, rival in permutations(self.bots, 2):
            if bot not in self.counted:
                continue
            if rival not in self.counted:
                score.award(bot, rival, at_stake)
            elif not self.fixtures:
                score.award(bot, rival, at_stake // 2)

    def _score_match(self, score: Score, finish: Finish, for_a_win: int) -> None:
        ranks = {bot: rank for bot, rank in finish if bot in self.counted}
        # If a bot was left out, the best of the others counts as first.
        first = 1 if len(ranks) == len(finish) else min(ranks.values(), default=1)
        for bot, rank in ranks.items():
            score.matches[bot] += 1
            score.firsts[bot] += rank == first
        for bot, rival in permutations(ranks, 2):
            if ranks[bot] < ranks[rival]:
                score.award(bot, rival, for_a_win)
            elif ranks[bot] == ranks[rival]:
                score.award(bot, rival, for_a_win // 2)


class Round(NamedTuple):
    """This is one round's tables, and the bots that sit it out."""

    tables: list[TournamentTable]
    byes: Sequence[str]
