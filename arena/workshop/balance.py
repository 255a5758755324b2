"""How a set of cards plays among equal bots."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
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
from engine.game import Json


@dataclass
class Mean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def summary(self, scale: float = 1) -> Json:
        """With half of its 95% interval."""
        mean = self.total / self.count
        margin = 1.96 * math.sqrt(max(0, self.squares / self.count - mean * mean) / self.count)
        return {"mean": round(scale * mean, 2), "margin": round(scale * margin, 2)}


def _means() -> defaultdict[str, Mean]:
    return defaultdict(Mean)


@dataclass
class _TableSize:
    rounds: Mean = field(default_factory=Mean)
    endings: Counter[str] = field(default_factory=Counter)
    # Each is a share of first places, less the even share.
    seat_edges: defaultdict[str, Mean] = field(default_factory=_means)
    dealt_edges: defaultdict[str, Mean] = field(default_factory=_means)
    one_note_scores: defaultdict[str, Mean] = field(default_factory=_means)
    # How often each of the game's baseline tables succeeds.
    baselines: defaultdict[str, Mean] = field(default_factory=_means)


class BalanceStudy:
    def __init__(self, rulesets: dict[int, Ruleset], bot: Program, matches: int, limits: Limits) -> None:
        """`rulesets` has one for each table size to study."""
        self._rulesets, self._bot, self._limits = rulesets, bot, limits
        self._game = game = rulesets[max(rulesets)].load()
        script = str(Path(bots.__file__).with_name("one_note") / f"{game.name}.py")
        self._one_notes = [Program(f"always {name}", (ARENA_PYTHON, script, name)) for name in game.one_note_strategies]
        self._baselines = []
        for label, (name, *arguments) in game.baselines.items():
            program = prepare(find_bot(name))
            self._baselines.append(Program(f"with {label}", (*program.command, *arguments), program.folder))
        self._matches = matches
        # These differ from sensible play by a wide margin, so they need fewer.
        self._side_matches = math.ceil(matches / 5)
        self._sizes = {size: _TableSize() for size in rulesets}
        self._offered: Counter[str] = Counter()
        self._played: Counter[str] = Counter()

    @property
    def total_matches(self) -> int:
        return len(self._sizes) * (self._matches + len(self._one_notes + self._baselines) * self._side_matches)

    def _tables(self) -> Iterator[tuple[Program, ...]]:
        for size in self._sizes:
            yield from [(self._bot,) * size] * self._matches
            for rival in self._one_notes:
                for index in range(self._side_matches):
                    yield tuple(rival if seat == index % size else self._bot for seat in range(size))
            for baseline in self._baselines:
                yield from [(baseline,) * size] * self._side_matches

    def requests(self, seed: str) -> Iterator[MatchRequest]:
        for index, programs in enumerate(self._tables()):
            yield MatchRequest(self._rulesets[len(programs)], seed_in_series(seed, index), programs, self._limits)

    def add(self, record: MatchRecord) -> None:
        for seat in record.seats:
            if seat.fault:
                raise ArenaError(f"{seat.bot} forfeited, so its games say nothing of the cards: {seat.fault.detail}")
        size, ranks = self._sizes[len(record.seats)], [seat.rank for seat in record.seats]
        for number, seat in enumerate(record.seats):
            if any(seat.bot == baseline.name for baseline in self._baselines):
                size.baselines[seat.bot].add(bool(record.succeeded))
                return
            if seat.bot != self._bot.name:
                size.one_note_scores[seat.bot].add(points_of(number, ranks))
                return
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
            edge = (rank == 1) / ranks.count(1) - 1 / len(ranks)
            size.seat_edges[str(number)].add(edge)
            if dealt:
                size.dealt_edges[dealt].add(edge)

    def report(self) -> Json:
        """Edges, scores, endings and use are in percent."""

        def in_percent(means: dict[str, Mean]) -> Json:
            return {name: means[name].summary(100) for name in sorted(means)}

        tables = [
            {
                "players": players,
                "mode": self._rulesets[players].mode,
                "matches": size.rounds.count,
                "rounds": size.rounds.summary(),
                "endings": {
                    ending: round(100 * count / size.rounds.count, 2) for ending, count in size.endings.items()
                },
                "seat_edges": in_percent(size.seat_edges),
                "dealt_edges": in_percent(size.dealt_edges),
                "one_note_scores": in_percent(size.one_note_scores),
                BASELINES_FIELD: in_percent(size.baselines),
            }
            for players, size in self._sizes.items()
        ]
        use = {
            card: round(100 * self._played[action] / self._offered[action], 2) if self._offered[action] else None
            for action, card in self._game.card_actions().items()
        }
        return {"version": 1, "bot": self._bot.name, "tables": tables, "card_use": use}
