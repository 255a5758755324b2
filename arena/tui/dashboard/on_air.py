"""The matches that the dashboard knows about, kept up to date from the feed."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from arena.model.match import MatchRecord
from arena.model.playback import Frame, LiveFrames, Playback
from arena.model.ruleset import Ruleset
from arena.reports.match import seat_names
from arena.tui.games.finding import look_of
from arena.tui.games.look import Look
from engine.game import Json


@dataclass
class Broadcast:
    """One match, as far as a spectator has been told."""

    match: str
    ruleset: Ruleset
    names: list[str]
    frames: list[Frame] = field(default_factory=list)
    # After the last frame.
    thinking: list[int] = field(default_factory=list)
    # None while the match is in play.
    record: MatchRecord | None = None

    @cached_property
    def look(self) -> Look:
        return look_of(self.ruleset.load(), self.names)

    @classmethod
    def of(cls, record: MatchRecord) -> Self:
        names = seat_names([seat.bot for seat in record.seats])
        # Cut as the live frames were, so that a table on show can go on from where it is.
        frames = LiveFrames(Playback.of(record)).new_frames(record.moves)[None]
        return cls(record.match, record.ruleset, names, frames, record=record)


class OnAir:
    def __init__(self) -> None:
        self.in_play: dict[str, Broadcast] = {}
        self.has_run = False
        self._ruleset: Ruleset | None = None

    @property
    def running(self) -> bool:
        return self._ruleset is not None

    def hear(self, event: Json) -> None:
        match event:
            case {"type": "hello", "game": game, "mode": mode, "rules": rules}:
                self._ruleset, self.has_run = Ruleset.of(game, mode, rules), True
            case {"type": "started", "match": match, "bots": bots} if self._ruleset:
                self.in_play[match] = Broadcast(match, self._ruleset, seat_names(bots))
            case {"type": "progress", "match": match, "frames": frames, "thinking": thinking}:
                self.in_play[match].frames += [Frame(**frame) for frame in frames]
                self.in_play[match].thinking = thinking
            case {"type": "finished", "match": match}:
                del self.in_play[match]

    def go_quiet(self) -> None:
        self.in_play.clear()
        self._ruleset = None
