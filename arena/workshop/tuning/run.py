"""Plays a tuning's matches, shows its progress, and keeps its journal."""

import time
from datetime import timedelta

from arena.base.errors import ArenaError
from arena.base.plain_text import counted, plain
from arena.base.terminal import warn
from arena.model.match import MatchRecord
from arena.model.series import SeriesTotals, points_of
from arena.reports.match import fault_evidence
from arena.reports.progress import status_line
from arena.runner.places import Places
from arena.runner.rounds import play_in_rounds
from arena.workshop.tuning.job import TuningJob, free_parameters
from arena.workshop.tuning.journal import Journal
from arena.workshop.tuning.tuning import Tuning

# If each of the first so many matches has a forfeit, a bot is broken, and there is no use in playing on.
_BROKEN_AFTER = 10


class TuningRun:
    """A tuning that is played for real. `totals` has the matches since this command began."""

    def __init__(self, job: TuningJob, journal: Journal) -> None:
        self.job = job
        self.journal = journal
        self.tuning = Tuning(free_parameters(job.bot), job.schedule, job.sides, journal.seed, journal.history)
        if not self.tuning.history_fits():
            raise ArenaError(f"{journal.path}, the record of this run, is damaged. Delete it, to start afresh.")
        names = [f"{job.program.name} (tuned)", *(rival.name for rival in job.rivals)]
        self.totals = SeriesTotals(names, job.players)
        self._began = time.monotonic()
        self._matches_with_forfeits = 0

    @property
    def played(self) -> int:
        return len(self.journal.history.points)

    def play(self, places: Places) -> None:
        """Plays to the end. Raises if Ctrl-C comes first, or if a bot cannot play at all."""
        job = self.job
        total = counted(job.schedule.matches, "match")
        if self.played:
            warn(f"Resuming after {self.played:,} of {total}.")
        rounds = ([job.request_for(each, self.journal.seed) for each in fixtures] for fixtures in self.tuning.rounds())
        with status_line(self._status) as show_status:

            def on_record(record: MatchRecord) -> None:
                self._add(record)
                show_status()

            finished = play_in_rounds(rounds, places, on_record)
        if not finished:
            raise ArenaError(f"Stopped after {self.played:,} of {total}. Run the same command to go on.")

    def _add(self, record: MatchRecord) -> None:
        fixture = self.tuning.fixture(self.played)
        seat = self.job.seat_in(fixture)
        self.totals.add(record, self.job.seating_of(fixture))
        self.journal.add(points_of(seat, [each.rank for each in record.seats], bool(record.success_of(seat))))
        self._stop_if_broken(record)

    def _stop_if_broken(self, record: MatchRecord) -> None:
        failed = next((seat for seat in record.seats if seat.fault), None)
        if not (failed and failed.fault):
            return
        self._matches_with_forfeits += 1
        if self._matches_with_forfeits == self.played == _BROKEN_AFTER:
            self.journal.discard()
            raise ArenaError(
                f"Each of the first {_BROKEN_AFTER} matches had a forfeit. Fix that, and run again.\n"
                f"{plain(failed.bot)} forfeited: {failed.fault.kind}\n{fault_evidence(failed.fault, failed.log)}"
            )

    def _status(self) -> str:
        schedule = self.tuning.schedule
        status = f"{self.played:,} of {schedule.matches:,} matches"
        if self.totals.matches:
            pace = (time.monotonic() - self._began) / self.totals.matches
            status += f", {timedelta(seconds=round(pace * (schedule.matches - self.played)))} left"
        if self.played <= schedule.search_matches:
            trial = min(schedule.trials, self.played // schedule.matches_per_trial + 1)
            return f"{status}. Searching: trial {trial} of {schedule.trials}."
        return f"{status}. Confirming: {self.tuning.gain().elo:+.0f} Elo so far."
