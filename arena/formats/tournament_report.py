"""A tournament as it stands: what `tournament show --json` prints, the API sends, and every screen is drawn from.

Points are in matches won.
"""

from typing import NotRequired, TypedDict


class TieReport(TypedDict):
    """Why one bot is above another that it is level with."""

    above: str
    below: str
    decided_by: str
    text: str


class PlaceReport(TypedDict):
    """One row of the places."""

    bot: str
    points: float
    firsts: int
    matches: int
    # By the `key` of each `TieBreakColumn`. None where it does not apply yet.
    tie_breaks: dict[str, float | None]


class TieBreakColumn(TypedDict):
    """One of the measures that order bots with equal points."""

    key: str
    title: str


class SeatReport(TypedDict):
    """How one bot has fared at one table."""

    bot: str
    points: float
    # In a knockout: whether it goes on to the next round.
    through: bool
    firsts: int
    disqualified: bool


class TableReport(TypedDict):
    """The bots that meet in one round, for several matches."""

    seats: list[SeatReport]
    played: int
    matches: int
    # A disqualification has made all of its matches count for nothing.
    struck: bool
    # An older server sends no ties, here or for the places.
    ties: NotRequired[list[TieReport]]


class RoundReport(TypedDict):
    """One round. A bot with a bye sits at no table."""

    byes: list[str]
    tables: list[TableReport]


class DisqualificationReport(TypedDict):
    """The organizer's decision, as the proof states it, and in words."""

    bot: str
    reason: str
    after_match: int
    round: int | None
    struck_matches: int
    text: str


class TournamentReport(TypedDict):
    """The whole report."""

    version: int
    title: str
    format: str
    players: int
    commitment: str
    over: bool
    places: list[PlaceReport]
    rounds: list[RoundReport]
    # A sentence that says how the places are ordered.
    order: str
    tie_breaks: list[TieBreakColumn]
    ties: NotRequired[list[TieReport]]
    disqualifications: list[DisqualificationReport]
