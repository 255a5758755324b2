"""The work of `arena match`: one match, or a series among the same bots."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arena.base.plain_text import counted, plain
from arena.base.terminal import say
from arena.formats.kept_replays import ReplayFile
from arena.formats.results import result_line
from arena.model.match import Limits, MatchRecord, MatchRequest
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.model.series import SeriesTotals, seatings, seeds
from arena.programs.finding import origins_of
from arena.reports.match import seat_names, show_result, show_time_odds
from arena.reports.progress import progress_bar
from arena.reports.series import show_series, show_way_to_report
from arena.runner.foreground import play_in_foreground
from arena.runner.places import LocalJobs
from arena.system.commands import command_line, quote
from arena.system.cores import default_jobs
from arena.workshop.odds import clock_flags


@dataclass(frozen=True)
class Series:
    """What is to be played."""

    ruleset: Ruleset
    # The BOT arguments as they were typed, and what each stands for.
    typed_bots: Sequence[str]
    programs: Sequence[Program]
    limits: Limits
    seed: str
    matches: int
    # Whether the bots move one seat along after each match.
    rotate: bool

    @property
    def has_person(self) -> bool:
        return any(program.is_human for program in self.programs)

    def seatings(self) -> Iterator[list[int]]:
        return seatings(len(self.programs), self.rotate)

    def requests(self, keep_logs: bool) -> Iterator[MatchRequest]:
        for seed, seating in zip(seeds(self.seed, self.matches), self.seatings(), strict=False):
            programs = tuple(self.programs[entrant] for entrant in seating)
            yield MatchRequest(self.ruleset, seed, programs, self.limits.seated(seating), keep_logs)


class SeriesOutput:
    """Takes the records of a series in order, and prints or writes what the user asked for."""

    def __init__(self, series: Series, as_json: bool, replay_file: ReplayFile | None) -> None:
        self.played = 0
        self._series = series
        self.as_json = as_json
        self._replay_file = replay_file
        self._origins = origins_of(series.typed_bots, series.programs)
        self._seatings = series.seatings()
        names = seat_names([program.name for program in series.programs])
        self._totals = SeriesTotals(names, len(names))

    def add(self, record: MatchRecord) -> None:
        self.played += 1
        if self._replay_file:
            self._replay_file.add(record)
        if self.as_json:
            print(result_line(record, self._origins), flush=True)
        elif self._series.matches == 1:
            show_result(record)
        else:
            self._totals.add(record, next(self._seatings))

    def show_totals(self, flags: Sequence[str]) -> None:
        """Prints the report on a series, if there is one. `flags` would deal its matches again."""
        if not self._totals.matches:
            return
        series = self._series

        def command_for(seed: str, seating: Sequence[int]) -> str:
            bots = [series.typed_bots[entrant] for entrant in seating]
            clocks = clock_flags(series.limits.seated(seating))
            return plain(command_line(["arena", "match", *flags, *clocks, "--seed", seed, *bots]))

        played = counted(self._totals.matches, "match")
        say(f"{series.ruleset.load().title}, {played} from --seed {plain(quote(series.seed))}", "bold")
        show_time_odds(self._totals.names, series.limits)
        show_series(self._totals, command_for)
        show_way_to_report(self._replay_file.path if self._replay_file else None)


def play_among_bots(series: Series, requests: Iterator[MatchRequest], jobs: int | None, output: SeriesOutput) -> bool:
    """Plays a series that has no person in it, with a progress bar. Returns False if Ctrl-C came before the end."""
    places = LocalJobs(min(series.matches, jobs or default_jobs(len(series.programs))))
    # Result lines on the same terminal would run into the bar.
    wants_bar = series.matches > 1 and not (output.as_json and sys.stdout.isatty())
    with progress_bar(series.matches, wanted=wants_bar) as advance:
        return play_in_foreground(requests, places, output.add, lambda _: advance())
