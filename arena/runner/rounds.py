"""Plays matches in rounds, where each round is made only once every result of the one before is in.

So what is played does not depend on how many jobs there are, and no clock runs while a round is worked out.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Self

import trio

from arena.model.match import MatchRecord, MatchRequest
from arena.reports.progress import warn_void
from arena.runner.listeners import Listeners
from arena.runner.places import Places, play_all
from arena.system.signals import run_until_stopped


class _Rounds:
    """An iterator over the requests of the present round. `ready` fills it again with those of the next."""

    def __init__(self, rounds: Iterator[Sequence[MatchRequest]], on_record: Callable[[MatchRecord], object]) -> None:
        self._rounds = rounds
        self._on_record = on_record
        self._unsent: deque[MatchRequest] = deque()
        self._unfinished = 0
        self._round_over = trio.Event()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> MatchRequest:
        if not self._unsent:
            raise StopIteration
        return self._unsent.popleft()

    async def ready(self) -> None:
        """Returns when a request is waiting, or when there will never be another."""
        while self._unfinished and not self._unsent:
            await self._round_over.wait()
        if not self._unfinished:
            self._unsent.extend(next(self._rounds, ()))
            self._unfinished = len(self._unsent)
            self._round_over = trio.Event()

    def on_records(self, records: list[MatchRecord]) -> None:
        for record in records:
            self._on_record(record)
        self._unfinished -= len(records)
        if not self._unfinished:
            self._round_over.set()


def play_in_rounds(
    rounds: Iterator[Sequence[MatchRequest]], places: Places, on_record: Callable[[MatchRecord], object]
) -> bool:
    """Passes on each record, in order. No round may be empty. Returns False if Ctrl-C came before the end."""
    requests = _Rounds(rounds, on_record)
    listeners = Listeners(requests.on_records, warn_void)
    return run_until_stopped(lambda: play_all(requests, places, listeners, ready=requests.ready))
