"""This module follows a tournament as it unfolds, from one round to the next."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ladder.finish import Finish
from ladder.tournaments import knockout, order, swiss, swiss_v1
from ladder.tournaments.plan import Plan
from ladder.tournaments.rounds import Fixture, Round, Score, TournamentTable

MAX_REASON_CHARS = 200


class NotAllowed(ValueError):
    """The rules refuse this disqualification. The message says why, with no full stop."""


class Disqualification(NamedTuple):
    """This is the organizer's decision to take a bot out of the tournament."""

    bot: str
    reason: str
    # How many matches had been played when it was decided.
    after_match: int


class Ruling(NamedTuple):
    """This is a disqualification, together with what it did."""

    bot: str
    reason: str
    after_match: int
    # The round that was under way. None if the tournament was over.
    round: int | None
    # How many played matches it took out of the count.
    struck_matches: int


class _Due(NamedTuple):
    """This match can be played, and its result belongs to this table."""

    fixture: Fixture
    table: TournamentTable


class Tournament:
    """This takes in results and disqualifications in the order in which they happened, and says what is due."""

    def __init__(
        self, plan: Plan, results: Mapping[str, Finish], disqualifications: Sequence[Disqualification] = ()
    ) -> None:
        """`results` are by label, in the order of play. One that was not due at its moment is passed over."""
        self.plan = plan
        self.seeds = {bot: seed for seed, bot in enumerate(plan.bots, 1)}
        self.rounds: list[Round] = []
        self.rulings: dict[str, Ruling] = {}
        # The labels of the matches, in the order of play. Those that were struck later are here too.
        self.played: list[str] = []
        self.over = False
        self._due: dict[str, _Due] = {}
        self._knocked_out: set[str] = set()
        self._move_on()
        self._replay(results, disqualifications)

    def _replay(self, results: Mapping[str, Finish], disqualifications: Sequence[Disqualification]) -> None:
        """Takes in what has happened so far, with each disqualification at its moment among the results."""
        waiting = deque(disqualifications)
        for number, (label, finish) in enumerate(results.items()):
            while waiting and waiting[0].after_match <= number:
                decision = waiting.popleft()
                self.disqualify(decision.bot, decision.reason)
            if self.is_due(label):
                self.record(label, finish)
        for decision in waiting:
            self.disqualify(decision.bot, decision.reason)

    def due(self) -> list[Fixture]:
        """Lists the matches that can be played now."""
        return [each.fixture for each in self._due.values()]

    def is_due(self, label: str) -> bool:
        return label in self._due

    def record(self, label: str, finish: Finish) -> None:
        """Takes in the result of a match that is due. If that ends a round, the next one is seated."""
        self._due.pop(label).table.record(finish)
        self.played.append(label)
        self._move_on()

    def total(self) -> Score:
        return order.total_score(self.plan, self.rounds, self.rulings)

    def measures(self) -> dict[str, order.Measures]:
        """Returns what the order rests on, for every bot that takes a place."""
        seeds = {bot: seed for bot, seed in self.seeds.items() if bot not in self.rulings}
        if self.plan.format == "knockout":
            return order.knockout_measures(self.plan, seeds, self.rounds)
        if self.plan.format == "swiss":
            return order.swiss_measures(seeds, self.total(), self.rounds)
        return order.league_measures(self.plan, seeds, self.total())

    def places(self) -> list[str]:
        """Lists the bots, best first. The seeding breaks the last tie, so no place is shared."""
        return order.ranked(self.measures())

    def disqualify(self, bot: str, reason: str) -> Ruling:
        """Takes a bot out of the tournament, or raises `NotAllowed`.

        A table counts whole or not at all, so the choice of moment cannot pick among its matches.
        """
        self._check_allowed(bot, reason)
        counted_before = self._counted_matches()
        if self.plan.format in ("round_robin", "gauntlet"):
            self._strike_tables_of(bot)
        else:
            self._take_out_of_rounds(bot)
        round_under_way = None if self.over else len(self.rounds)
        struck_matches = counted_before - self._counted_matches()
        ruling = Ruling(bot, reason, len(self.played), round_under_way, struck_matches)
        self.rulings[bot] = ruling
        self._find_due()
        self._move_on()
        return ruling

    def _check_allowed(self, bot: str, reason: str) -> None:
        """Raises `NotAllowed` if the rules refuse this disqualification."""
        if bot not in self.seeds:
            raise NotAllowed(f"{bot[:80]!r} is not in the tournament")
        if bot in self.rulings:
            raise NotAllowed(f"{bot} is disqualified already")
        if not reason.strip() or len(reason) > MAX_REASON_CHARS or not reason.isprintable():
            raise NotAllowed(f"the reason must be one line of 1 to {MAX_REASON_CHARS} printable characters")
        if len(self.rulings) + 1 == len(self.seeds):
            raise NotAllowed(f"{bot} is the last bot left, so only a new tournament can have another winner")
        if self.plan.format == "gauntlet" and bot == self.plan.bots[0] and not self.over:
            raise NotAllowed(
                f"{bot} is the challenger and sits at every table, so only a new tournament can do without it"
            )

    def _counted_matches(self) -> int:
        matches = 0
        for each in self.rounds:
            matches += sum(table.played for table in each.tables)
        return matches

    def _strike_tables_of(self, bot: str) -> None:
        """Takes all of the bot's tables out of a round robin or a gauntlet.

        Every rival has as many tables with it, so what is left is the tournament that it never entered.
        """
        tables = self.rounds[0].tables
        its_tables = [table for table in tables if bot in table.counted]
        counted_tables = [table for table in tables if not table.struck]
        others_remain = len(its_tables) < len(counted_tables)
        if self.over and not others_remain:
            # The seed is public, so nothing more can be played. These results are all that there is to go by.
            return
        for table in its_tables:
            table.strike()
        rest = [other for other in self._in_play() if other != bot]
        if not others_remain and len(rest) >= self.plan.fewest_seats:
            tables.append(TournamentTable(self.plan, f"1.{len(tables) + 1}", rest))

    def _take_out_of_rounds(self, bot: str) -> None:
        """Starts the bot's present table again without it. In a Swiss, its earlier tables are scored anew too."""
        for each in self.rounds:
            under_way = each is self.rounds[-1] and not self.over
            for table in each.tables:
                if bot not in table.counted:
                    continue
                if under_way:
                    table.start_again_without(bot)
                elif self.plan.format == "swiss":
                    table.leave_out(bot)

    def _in_play(self) -> list[str]:
        return [bot for bot in self.plan.bots if bot not in self.rulings and bot not in self._knocked_out]

    def _find_due(self) -> None:
        played = set(self.played)
        self._due = {}
        for table in self.rounds[-1].tables:
            for fixture in table.fixtures:
                if fixture.label not in played:
                    self._due[fixture.label] = _Due(fixture, table)

    def _move_on(self) -> None:
        """Seats the next round as soon as nothing is due, or ends the tournament if there is none."""
        while not self._due and not self.over:
            if self.plan.format == "knockout" and self.rounds:
                self._settle_knockout_round()
            following = self._next_round()
            if following is None:
                self.over = True
            else:
                self.rounds.append(following)
                self._find_due()

    def _next_round(self) -> Round | None:
        """Seats the next round by the rules of the format. Returns None if there is no other round."""
        bots = self._in_play()
        if self.plan.format == "knockout":
            return self._knockout_round(bots)
        if self.plan.format == "swiss":
            return self._swiss_round(bots)
        # A round robin or a gauntlet is one long round.
        if self.rounds:
            return None
        if self.plan.format == "round_robin":
            return self._round_of(list(combinations(bots, self.plan.players)))
        challenger, *others = bots
        return self._round_of([(challenger, *rivals) for rivals in combinations(others, self.plan.players - 1)])

    def _round_of(
        self, tables: Sequence[Sequence[str]], byes: Sequence[str] = (), going_on: Sequence[int] = ()
    ) -> Round:
        seated = []
        for index, bots in enumerate(tables):
            name = f"{len(self.rounds) + 1}.{index + 1}"
            seated.append(TournamentTable(self.plan, name, bots, going_on[index] if going_on else 0))
        return Round(seated, byes)

    def _swiss_round(self, bots: Sequence[str]) -> Round | None:
        if len(self.rounds) == self.plan.rounds or len(bots) < self.plan.fewest_seats:
            return None
        size = min(self.plan.players, len(bots))
        met = order.meetings(self.rounds)
        rested: Counter[str] = Counter()
        for each in self.rounds:
            rested.update(each.byes)
        if self.plan.version == 1:
            seating = swiss_v1.seat(self.places(), size, met, rested)
        else:
            is_last = len(self.rounds) + 1 == self.plan.rounds
            seating = swiss.seat(self.places(), size, met, rested, is_last=is_last)
        return self._round_of(seating.tables, seating.byes)

    def _knockout_round(self, bots: Sequence[str]) -> Round | None:
        if len(bots) < 2:
            return None
        fewest_seats = 2 if self.plan.version == 1 else self.plan.fewest_seats
        draw = knockout.draw(bots, self.plan.players, fewest_seats)
        return self._round_of(draw.tables, draw.byes, draw.going_on)

    def _settle_knockout_round(self) -> None:
        """Decides who goes through from each table of the round that has just ended."""
        latest = self.rounds[-1]
        final = len(latest.tables) == 1 and not latest.byes
        for table in latest.tables:
            best_first = order.ranked(order.table_measures(self.seeds, table))
            # Those whom a disqualification left too few to play get their chance in the next round, if there is one.
            all_go_on = bool(table.restarts) and not table.fixtures and not final
            table.through = best_first if all_go_on else best_first[: table.going_on]
            self._knocked_out.update(best_first[len(table.through) :])
