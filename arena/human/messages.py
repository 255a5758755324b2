"""What the console and its referee say to each other."""

from dataclasses import dataclass, field
from pathlib import Path

from arena.model.match import MatchRequest
from arena.model.playback import Frame
from engine.game import Json


@dataclass(frozen=True)
class Sitting:
    """A match for the console."""

    request: MatchRequest
    # The folder of the ladder that rates it.
    ladder: str | None = None
    # Seconds that a person has for each decision.
    human_time: float | None = None
    # Where it is saved. A new game gets its file from its referee.
    file: Path | None = None

    @property
    def humans(self) -> list[int]:
        return [seat for seat, program in enumerate(self.request.programs) if program.is_human]


@dataclass(frozen=True)
class News:
    # New frames for each person, and under None for whoever looks on.
    frames: dict[int | None, list[Frame]]
    thinking: list[int]
    # The open `act` request of each person, just as a bot would get it.
    questions: dict[int, Json]
    # The seats for which a stand-in chooses, and the guests whose lines are down.
    stand_ins: list[int] = field(default_factory=list)
    away: list[int] = field(default_factory=list)
    # The disk would not take the game.
    unsaved: bool = False


@dataclass(frozen=True)
class Choice:
    seat: int
    question: int
    # None if the person's time ran out.
    action: str | None


@dataclass(frozen=True)
class Hint:
    """Sent without an action, it asks for one."""

    seat: int
    question: int
    action: str | None = None
    note: str = ""
