"""Keeps the matches that are in play up to date from the feed."""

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
class WatchedMatch:
    """This is one match, as far as a spectator has been told of it."""

    match: str
    ruleset: Ruleset
    names: list[str]
    frames: list[Frame] = field(default_factory=list)
    # The seats that have yet to choose after the last frame.
    thinking: list[int] = field(default_factory=list)
    # None while the match is in play.
    record: MatchRecord | None = None

    @cached_property
    def look(self) -> Look:
        return look_of(self.ruleset.load(), self.names)

    @classmethod
    def of(cls, record: MatchRecord) -> Self:
        names = seat_names([seat.bot for seat in record.seats])
        # Cut as the live frames were, so that a match that is on screen can go on from where it is.
        frames = LiveFrames(Playback.of(record)).new_frames(record.moves)[None]
        return cls(record.match, record.ruleset, names, frames, record=record)


class LiveMatches:
    """The matches in play, by their ids, and whether the referee is running."""

    def __init__(self) -> None:
        self.in_play: dict[str, WatchedMatch] = {}
        self.has_run = False
        self._ruleset: Ruleset | None = None

    @property
    def running(self) -> bool:
        return self._ruleset is not None

    def take_event(self, event: Json) -> None:
        """Takes in one event of the feed."""
        match event:
            case {"type": "hello", "game": game, "mode": mode, "rules": rules}:
                self._ruleset = Ruleset.of(game, mode, rules)
                self.has_run = True
            case {"type": "started", "match": match, "bots": bots} if self._ruleset:
                self.in_play[match] = WatchedMatch(match, self._ruleset, seat_names(bots))
            case {"type": "progress", "match": match, "frames": frames, "thinking": thinking}:
                self.in_play[match].frames += [Frame(**frame) for frame in frames]
                self.in_play[match].thinking = thinking
            case {"type": "finished", "match": match}:
                del self.in_play[match]

    def clear(self) -> None:
        """Forgets every match, since the feed has ended."""
        self.in_play.clear()
        self._ruleset = None
