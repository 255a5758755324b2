"""How a set of cards plays among equal bots."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import bots
from arena.base.errors import ArenaError
from arena.formats.documents import BASELINES_FIELD
from arena.model.match import Limits, MatchRecord, MatchRequest, seed_in_series
from arena.model.playback import Playback
from arena.model.program import ARENA_PYTHON, Program
from arena.model.ruleset import Ruleset
from arena.model.series import points_of
from arena.programs.finding import find_bot, prepare
from arena.reports.progress import progress_bar
from arena.runner.foreground import play_in_foreground
from arena.runner.places import LocalJobs
from arena.system.cores import usable_cores
from engine.game import Game, Json


@dataclass
class Mean:
    """A running mean, which keeps no single value."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def summary(self, scale: float = 1) -> Json:
        """The mean, and half the width of its 95% interval."""
        mean = self.total / self.count
        margin = 1.96 * math.sqrt(max(0, self.squares / self.count - mean * mean) / self.count)
        return {"mean": round(scale * mean, 2), "margin": round(scale * margin, 2)}


def _means() -> defaultdict[str, Mean]:
    return defaultdict(Mean)


@dataclass
class _TableSize:
    """What has been counted at one table size."""

    rounds: Mean = field(default_factory=Mean)
    endings: Counter[str] = field(default_factory=Counter)
    # Each is a share of first places, less the even share.
    seat_edges: defaultdict[str, Mean] = field(default_factory=_means)
    dealt_edges: defaultdict[str, Mean] = field(default_factory=_means)
    one_note_scores: defaultdict[str, Mean] = field(default_factory=_means)
    # How often each of the game's baseline tables succeeds.
    baselines: defaultdict[str, Mean] = field(default_factory=_means)


class BalanceStudy:
    """Call `play`, and then ask for the `report`.

    Most matches have the same bot in every seat. Others add one bot that always plays one kind of card, which the game
    calls a one-note strategy, or fill the table with one of the game's baselines.
    """

    def __init__(self, rulesets: dict[int, Ruleset], bot: Program, matches: int, limits: Limits) -> None:
        """`rulesets` has one for each table size to study."""
        self._rulesets = rulesets
        self._bot = bot
        self._limits = limits
        game = rulesets[max(rulesets)].load()
        self._game = game
        script = str(Path(bots.__file__).with_name("one_note") / f"{game.name}.py")
        self._one_notes = [Program(f"always {name}", (ARENA_PYTHON, script, name)) for name in game.one_note_strategies]
        self._baselines = []
        for label, (name, *arguments) in game.baselines.items():
            program = prepare(find_bot(name))
            self._baselines.append(replace(program, name=f"with {label}", command=(*program.command, *arguments)))
        self._matches = matches
        # These differ from sensible play by a wide margin, so they need fewer.
        self._side_matches = math.ceil(matches / 5)
        self._sizes = {size: _TableSize() for size in rulesets}
        # How often each action was legal for the bot, and how often it chose it.
        self._offered: Counter[str] = Counter()
        self._played: Counter[str] = Counter()

    @property
    def total_matches(self) -> int:
        return len(self._sizes) * (self._matches + len(self._one_notes + self._baselines) * self._side_matches)

    def _seatings(self) -> Iterator[tuple[Program, ...]]:
        """Yields the bots of each match."""
        for size in self._sizes:
            yield from [(self._bot,) * size] * self._matches
            for rival in self._one_notes:
                for index in range(self._side_matches):
                    yield tuple(rival if seat == index % size else self._bot for seat in range(size))
            for baseline in self._baselines:
                yield from [(baseline,) * size] * self._side_matches

    def requests(self, seed: str) -> Iterator[MatchRequest]:
        for index, programs in enumerate(self._seatings()):
            yield MatchRequest(self._rulesets[len(programs)], seed_in_series(seed, index), programs, self._limits)

    def play(self, seed: str, jobs: int | None) -> None:
        """Plays and counts every match, with a progress bar."""
        # The bots are equals, so sharing cores favours none.
        places = LocalJobs(jobs or usable_cores())
        with progress_bar(self.total_matches) as advance:
            if not play_in_foreground(self.requests(seed), places, self.add, lambda _: advance()):
                raise ArenaError("Stopped before the study was done. For a quicker one, lower -n.")

    def add(self, record: MatchRecord) -> None:
        """Counts a match as whichever of the three kinds it is."""
        for seat in record.seats:
            if seat.fault:
                raise ArenaError(f"{seat.bot} forfeited, so its games say nothing of the cards: {seat.fault.detail}")
        size = self._sizes[len(record.seats)]
        ranks = [seat.rank for seat in record.seats]
        for number, seat in enumerate(record.seats):
            if any(seat.bot == baseline.name for baseline in self._baselines):
                size.baselines[seat.bot].add(bool(record.succeeded))
                return
            if seat.bot != self._bot.name:
                size.one_note_scores[seat.bot].add(points_of(number, ranks))
                return
        self._add_match_of_equals(record, size, ranks)

    def _add_match_of_equals(self, record: MatchRecord, size: _TableSize, ranks: list[int]) -> None:
        """Plays the match through, for its use of cards, its length, its ending and its winners."""
        playback = Playback.of(record)
        for step in playback.steps(record.moves):
            for move in step.moves:
                if move.by == "bot":
                    self._offered.update(step.decisions[move.seat].legal)
                    self._played[move.action] += 1
        survey = playback.state.survey()
        size.rounds.add(survey.rounds)
        size.endings[survey.ending] += 1
        for number, (rank, dealt) in enumerate(zip(ranks, survey.dealt, strict=True)):
            share_of_win = 1 / ranks.count(1) if rank == 1 else 0
            edge = share_of_win - 1 / len(ranks)
            size.seat_edges[str(number)].add(edge)
            if dealt:
                size.dealt_edges[dealt].add(edge)

    def report(self) -> Json:
        """What --json prints. Edges, scores, endings and use are in percent."""
        tables = [self._table_report(players, size) for players, size in self._sizes.items()]
        use = {card: self._percent_played(action) for action, card in self._game.card_actions().items()}
        return {"version": 1, "bot": self._bot.name, "tables": tables, "card_use": use}

    def _table_report(self, players: int, size: _TableSize) -> Json:
        """The part of the report for one table size."""
        matches = size.rounds.count
        return {
            "players": players,
            "mode": self._rulesets[players].mode,
            "matches": matches,
            "rounds": size.rounds.summary(),
            "endings": {ending: round(100 * count / matches, 2) for ending, count in size.endings.items()},
            "seat_edges": _in_percent(size.seat_edges),
            "dealt_edges": _in_percent(size.dealt_edges),
            "one_note_scores": _in_percent(size.one_note_scores),
            BASELINES_FIELD: _in_percent(size.baselines),
        }

    def _percent_played(self, action: str) -> float | None:
        offered = self._offered[action]
        return round(100 * self._played[action] / offered, 2) if offered else None


def _in_percent(means: dict[str, Mean]) -> Json:
    return {name: means[name].summary(100) for name in sorted(means)}


def possible_sizes(game: Game, mode_is_chosen: bool) -> range:
    """The table sizes that can be studied. Unless the user chose a mode, each size is played in one that has it."""
    if mode_is_chosen:
        return game.table_sizes
    sizes = [size for sizes in game.modes.values() for size in sizes]
    return range(min(sizes), max(sizes) + 1)
