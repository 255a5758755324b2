"""How each game looks and reads. The screens know only these classes."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from arena.model.match import MatchRecord
from arena.model.playback import Frame
from engine.game import Game, Json


class TableView(Widget):
    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        """Draw the last of `frames`, from `seat`. In a simultaneous choice, `thinking` has those yet to make it."""
        raise NotImplementedError

    def light(self, things: Collection[str]) -> None:
        """Mark what the picked option bears on, where the table has anything to mark."""


class HandView(Widget):
    @dataclass
    class Clicked(Message):
        action: str

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        """A card that `legal` offers shows its digit."""
        raise NotImplementedError


class Advice(NamedTuple):
    """What a person reads while choosing."""

    title: str
    # A label for each option. Empty if they are cards in the hand.
    options: list[str]
    about_picked: Content
    # For `TableView.light`.
    lit: Collection[str] = ()


class Look(ABC):
    """For one match. Where `seat` is not None, the words address that seat as "you"."""

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game = game
        self.names = names

    @abstractmethod
    def table(self) -> TableView: ...

    @abstractmethod
    def hand(self) -> HandView: ...

    @abstractmethod
    def rules(self) -> Content: ...

    @abstractmethod
    def caption(self, frame: Frame, choosing: bool) -> str:
        """How far the match has come. The replay viewer jumps to where this changes."""

    @abstractmethod
    def supplies(self, frame: Frame) -> str:
        """What is left on the table for everyone."""

    @abstractmethod
    def glance(self, frame: Frame) -> str:
        """Who is ahead, in one line."""

    @abstractmethod
    def dwell(self, frame: Frame) -> float:
        """Seconds that a person needs to take the frame in."""

    @abstractmethod
    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        """The frame, cut into one for each of its events. Every viewer gets as many."""

    @abstractmethod
    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        """The latest round in plain words."""

    def menu_of(self, action: str) -> str:
        """Actions with the same menu show as one option, which opens to list them."""
        return action

    @abstractmethod
    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        """Each option is an action or a menu."""

    @abstractmethod
    def hand_line(self, view: Json) -> Content:
        """A seat's secrets, in one line."""

    @abstractmethod
    def action_words(self, action: str) -> str: ...

    @abstractmethod
    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        """Why the game ended, and why the seats are in this order."""
