"""The one pass over a source's matches. Its memory grows with the number of bots, and hardly with the matches."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from arena.base.plain_text import counted
from arena.competition.report.facts import MatchFacts, facts_of
from arena.competition.report.sample import KeptSeat, Sample, keep
from arena.competition.report.source import Entry, Source
from arena.competition.report.tallies import Subject, Tally
from arena.reports.progress import status_line
from arena.system.process_map import process_map

# So many matches go to a process at once. A source with no more than that is read without starting one.
MATCHES_A_BATCH = 200
USUAL_SAMPLE = 20
# With more bots than fit at one table, reviewing them all would take too long to do unasked.
MOST_BOTS_IN_DETAIL = 6


class Collected(NamedTuple):
    """All that the pass gathers about one `Subject`."""

    tally: Tally
    sample: Sample
    # For each kind of fault, the first match with a replay in which the bot had it.
    first_faults: dict[str, KeptSeat]


class Collection:
    """What has been gathered so far. `sample_size` is None if the user gave none."""

    def __init__(self, source: Source, sample_size: int | None) -> None:
        self._source = source
        self._sample_size = sample_size
        self._bots: set[str] = set()
        self.subjects: dict[Subject, Collected] = {}
        self.matches = 0
        self.without_replay = 0

    @property
    def is_sampling(self) -> bool:
        return self._sample_size is not None or len(self._bots) <= MOST_BOTS_IN_DETAIL

    def add(self, entry: Entry, match: MatchFacts) -> None:
        self.matches += 1
        self.without_replay += not entry.has_replay
        seats_by_bot = defaultdict(list)
        for number, seat in enumerate(match.seats):
            if self._source.is_wanted(seat.bot):
                seats_by_bot[seat.bot].append(number)
        self._bots.update(seats_by_bot)
        for bot, own_seats in seats_by_bot.items():
            collected = self._collected(Subject(match.game, match.mode, bot))
            collected.tally.add(match, own_seats)
            if self.is_sampling:
                collected.sample.offer(entry, own_seats)
            if entry.has_replay:
                _keep_first_faults(collected.first_faults, entry, match, own_seats)

    def samples(self) -> dict[Subject, list[KeptSeat]]:
        """The seats that are to be reviewed, for each subject that has any."""
        if not self.is_sampling:
            return {}
        return {subject: each.sample.seats for subject, each in self.subjects.items() if each.sample.seats}

    def _collected(self, subject: Subject) -> Collected:
        if subject not in self.subjects:
            size = USUAL_SAMPLE if self._sample_size is None else self._sample_size
            self.subjects[subject] = Collected(Tally(), Sample(size), {})
        return self.subjects[subject]


def _keep_first_faults(firsts: dict[str, KeptSeat], entry: Entry, match: MatchFacts, own_seats: list[int]) -> None:
    for number in own_seats:
        seat = match.seats[number]
        for kind in (seat.forfeit, *seat.strike_kinds):
            if kind and kind not in firsts:
                firsts[kind] = keep(entry, number)


def collect(source: Source, sample_size: int | None, jobs: int) -> Collection:
    collection = Collection(source, sample_size)
    with reading(source) as entries:
        for entry, match in process_map(facts_of, entries, jobs, MATCHES_A_BATCH):
            collection.add(entry, match)
    return collection


@contextmanager
def reading(source: Source) -> Iterator[Iterator[Entry]]:
    """Yields the source's entries. During the block, stderr says how many have been read."""
    count = 0

    def counted_entries() -> Iterator[Entry]:
        nonlocal count
        for entry in source.entries():
            count += 1
            show_status()
            yield entry

    with status_line(lambda: f"Reading: {counted(count, 'match')} so far", at_once=False) as show_status:
        yield counted_entries()
