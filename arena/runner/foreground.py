"""Plays matches for a command that waits for them."""

from collections.abc import Callable, Iterator

from arena.model.match import MatchRecord, MatchRequest
from arena.reports.progress import warn_void
from arena.runner.listeners import Listeners
from arena.runner.places import Places, play_all
from arena.system.signals import run_until_stopped


def play_in_foreground(
    requests: Iterator[MatchRequest], places: Places, *on_record: Callable[[MatchRecord], object]
) -> bool:
    """Passes each record, in order, to each of those functions. Returns False if Ctrl-C came before the end."""

    def on_records(records: list[MatchRecord]) -> None:
        for record in records:
            for listener in on_record:
                listener(record)

    return run_until_stopped(lambda: play_all(requests, places, Listeners(on_records, warn_void)))
