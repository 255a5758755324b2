"""What a game supplies to be shown on screen. The screens know only these classes."""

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
    """The widget that draws what lies on the table."""

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        """Draws the last of `frames`, as `seat` sees it.

        While several seats choose at once, `thinking` lists those that have not chosen yet.
        """
        raise NotImplementedError

    def light(self, things: Collection[str]) -> None:
        """Highlights what the picked option bears on, if the table has anything to highlight."""


class HandView(Widget):
    """The widget that draws a person's own cards."""

    @dataclass
    class Clicked(Message):
        """The person clicked the card that this action would play."""

        action: str

    def show(self, view: Json, legal: Sequence[str] = (), picked: str | None = None) -> None:
        """Draws the hand in `view`. A card that `legal` offers shows the digit that picks it."""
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
    """How one match looks and reads. Where a method's `seat` is not None, its words address that seat as "you".

    A frame is the view after one step of the game, with that step's events.
    """

    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game = game
        self.names = names

    @abstractmethod
    def table(self) -> TableView:
        """Makes the widget for the table."""

    @abstractmethod
    def hand(self) -> HandView:
        """Makes the widget for a person's hand."""

    @abstractmethod
    def rules(self) -> Content:
        """Returns the page that teaches the game."""

    @abstractmethod
    def caption(self, frame: Frame, choosing: bool) -> str:
        """Says how far the match has come. The replay viewer jumps to where this changes."""

    @abstractmethod
    def supplies(self, frame: Frame) -> str:
        """Says what is left on the table for everyone."""

    @abstractmethod
    def glance(self, frame: Frame) -> str:
        """Says who is ahead, in one line."""

    @abstractmethod
    def dwell(self, frame: Frame) -> float:
        """Returns the seconds that a person needs to take the frame in."""

    @abstractmethod
    def beats(self, before: Frame, frame: Frame) -> list[Frame]:
        """Splits the frame into one for each of its events. Every viewer must get equally many."""

    @abstractmethod
    def story(self, frames: Sequence[Frame], seat: int | None) -> list[Content]:
        """Tells the latest round in plain words."""

    def menu_of(self, action: str) -> str:
        """Names the action's menu. Actions with the same menu show as one option, which opens to list them."""
        return action

    @abstractmethod
    def advise(self, question: Json, options: Sequence[str], picked: str, seat: int) -> Advice:
        """Labels the options, each of which is an action or a menu, and explains the picked one."""

    @abstractmethod
    def hand_line(self, view: Json) -> Content:
        """Shows a seat's secrets in one line."""

    @abstractmethod
    def action_words(self, action: str) -> str:
        """Puts an action into a few words."""

    @abstractmethod
    def verdict(self, record: MatchRecord, last: Frame) -> list[str]:
        """Explains why the game ended, and why the seats are in this order."""
