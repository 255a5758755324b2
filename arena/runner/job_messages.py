"""What the runner and a job process say to each other."""

from dataclasses import dataclass

from arena.base.errors import MachineFailure
from arena.model.match import MatchRecord, MatchRequest
from arena.model.playback import Progress

# A match's record, or why it is void.
Played = MatchRecord | MachineFailure


@dataclass(frozen=True)
class Batch:
    """Matches for the job to play, one after another."""

    requests: list[MatchRequest]
    # Whether anyone wants to hear how each match goes while it is played.
    watched: bool


@dataclass(frozen=True)
class BatchPlayed:
    """The job's last word on a batch, in the order of its requests."""

    matches: list[Played]


FromJob = Progress | BatchPlayed
