"""How the runner tells its caller what becomes of each match."""

from collections.abc import Callable
from dataclasses import dataclass

from arena.base.errors import MachineFailure, Unplayable
from arena.model.match import MatchRecord, MatchRequest
from arena.referee.play import OnProgress


@dataclass(frozen=True)
class Listeners:
    """The functions that the runner calls."""

    # Gets the records of a batch together, so that a store can take them in one transaction.
    on_records: Callable[[list[MatchRecord]], None]
    # A void match is played again, with the same seed.
    on_void: Callable[[MatchRequest, MachineFailure], None]
    on_start: Callable[[MatchRequest], None] = lambda _: None
    on_progress: OnProgress | None = None
    # If there is one, a match that no worker can play is dropped. Otherwise it waits for a worker that can.
    on_dropped: Callable[[MatchRequest, Unplayable], None] | None = None
