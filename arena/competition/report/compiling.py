"""Makes the report: one pass over all the matches, and then the reviews of each bot's sample."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from arena.base.plain_text import counted
from arena.competition.report.collecting import MOST_BOTS_IN_DETAIL, Collected, Collection, collect
from arena.competition.report.sample import KeptSeat, review_kept, sum_up
from arena.competition.report.source import Source
from arena.competition.report.tallies import Subject
from arena.model.bot_report import BotReport, FaultCount, Report
from arena.model.review import SeatReview
from arena.model.reviewer import CannotReview
from arena.reports.progress import status_line
from arena.system.process_map import process_map


def compile_report(source: Source, sample_size: int | None, jobs: int) -> Report:
    """`sample_size` is the number of each bot's matches to review, or None if the user gave none."""
    collection = collect(source, sample_size, jobs)
    remarks = [*source.remarks(), *_remarks_on(collection)]
    try:
        reviews = review_samples(collection.samples(), jobs)
    except CannotReview as error:
        # The scores are still worth having.
        reviews = {}
        remarks.append(str(error))
    bots = [
        _bot_report(subject, collected, reviews.get(subject, []), source.path)
        for subject, collected in collection.subjects.items()
    ]
    bots.sort(key=lambda each: (each.game, each.mode, -each.score.mean, each.bot))
    return Report(collection.matches, bots, remarks)


def review_samples(samples: Mapping[Subject, Sequence[KeptSeat]], jobs: int) -> dict[Subject, list[SeatReview]]:
    """Reviews every seat of the samples, with progress on stderr. The reviews are in the order of the seats."""
    subjects = [subject for subject, seats in samples.items() for _ in seats]
    all_seats = [kept for seats in samples.values() for kept in seats]
    reviews: dict[Subject, list[SeatReview]] = {subject: [] for subject in samples}
    if not all_seats:
        return reviews
    done = 0
    with status_line(lambda: f"Reviewing the sample: {done} of {len(all_seats)} done") as show_status:
        for _, review in process_map(review_kept, all_seats, jobs):
            reviews[subjects[done]].append(review)
            done += 1
            show_status()
    return reviews


def _remarks_on(collection: Collection) -> list[str]:
    remarks = []
    if collection.without_replay:
        remarks.append(
            f"The ladder has dropped the replays of {counted(collection.without_replay, 'match')}. "
            "Those count in the scores, but not by deal, ending or cards, and are not reviewed."
        )
    if not collection.is_sampling:
        remarks.append(
            f"With more than {MOST_BOTS_IN_DETAIL} bots, no match is reviewed. For one bot in full, give --bot NAME."
        )
    return remarks


def _bot_report(subject: Subject, collected: Collected, reviews: Sequence[SeatReview], source: Path) -> BotReport:
    tally = collected.tally
    faults = []
    for kind, _ in (tally.forfeits + tally.strikes).most_common():
        first = collected.first_faults.get(kind)
        command = first.place_in(source).command_for_text() if first else None
        faults.append(FaultCount(kind, tally.forfeits[kind], tally.strikes[kind], command))
    return BotReport(
        bot=subject.bot,
        game=subject.game,
        mode=subject.mode,
        matches=tally.score.count,
        score=tally.score.estimate(),
        wins=tally.wins.estimate(),
        groups=tally.groups(),
        faults=faults,
        review=sum_up(collected.sample.seats, reviews, source) if reviews else None,
    )
