"""The stored form of the values that several formats share: limits, moves, faults and seats.

Each has a model of its own, which spells out every key. So renaming a field in `arena.model` changes no file.
`document` writes a value, as a plain dict since that is several times quicker, and `value` reads it back.
"""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from arena.base.durations import parse_duration
from arena.model.match import Fault, FaultKind, Limits, Move, Mover, SeatClock, SeatRecord
from arena.model.program import LARGEST_VALUE
from engine.fields import FieldError
from engine.game import Json

StoredParameters = dict[str, Annotated[int | float, Field(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]]


class Stored(BaseModel):
    """The base of every stored model. It is built at its first use, so that importing it costs nothing."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)


def first_mistake(error: ValidationError) -> str:
    """Names the place of the first mistake in a document, and what is wrong there, with no full stop."""
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    problem = first["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{place}: {problem}"


class _StoredSeatClock(Stored):
    """One seat's own times, in seconds."""

    move_time: float
    bank: float


class StoredLimits(Stored):
    """The clocks of a match, in seconds."""

    move_time: float = 1.0
    bank: float = 5.0
    start_time: float = 10.0
    strikes: int = 0
    clocked: bool = True
    odds: tuple[_StoredSeatClock, ...] = ()

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        for clock in [_StoredSeatClock(move_time=self.move_time, bank=self.bank), *self.odds]:
            parse_duration(clock.move_time, "move_time")
            parse_duration(clock.bank, "bank", may_be_zero=True)
        parse_duration(self.start_time, "start_time")
        return self

    @staticmethod
    def document(limits: Limits) -> Json:
        document: Json = {
            "move_time": limits.move_time,
            "bank": limits.bank,
            "start_time": limits.start_time,
            "strikes": limits.strikes,
            "clocked": limits.clocked,
        }
        if limits.odds:
            document["odds"] = [{"move_time": clock.move_time, "bank": clock.bank} for clock in limits.odds]
        return document

    def value(self) -> Limits:
        odds = tuple(SeatClock(clock.move_time, clock.bank) for clock in self.odds)
        return Limits(self.move_time, self.bank, self.start_time, self.strikes, self.clocked, odds)

    def value_for(self, seats: int) -> Limits:
        """Like `value`, but it raises a `FieldError` unless the limits suit a table of that size."""
        if len(self.odds) not in (0, seats):
            raise FieldError("limits.odds", "expected a clock for each seat.")
        return self.value()


class StoredMove(Stored):
    """One move. A key that has its default is left out, since a replay is mostly moves."""

    seat: int
    action: str
    by: Mover = "bot"
    ms: Annotated[float, Field(ge=0)] | None = None
    note: str | None = None

    @staticmethod
    def document(move: Move) -> Json:
        document: Json = {"seat": move.seat, "action": move.action}
        if move.by != "bot":
            document["by"] = move.by
        if move.ms is not None:
            document["ms"] = move.ms
        if move.note:
            document["note"] = move.note
        return document

    def value(self) -> Move:
        return Move(self.seat, self.action, self.by, self.ms, self.note)


class StoredFault(Stored):
    """A strike or a forfeit, with its evidence."""

    kind: FaultKind
    detail: str
    request: str = ""
    reply: str = ""
    exit: str = ""

    @staticmethod
    def document(fault: Fault) -> Json:
        return {
            "kind": fault.kind,
            "detail": fault.detail,
            "request": fault.request,
            "reply": fault.reply,
            "exit": fault.exit,
        }

    def value(self) -> Fault:
        return Fault(self.kind, self.detail, self.request, self.reply, self.exit)


class StoredSeat(Stored):
    """How one seat of a finished match fared."""

    bot: str
    rank: int
    score: dict[str, int]
    fault: StoredFault | None = None
    strikes: list[StoredFault] = Field(default_factory=list)
    start_ms: float = 0.0
    log: str = ""
    parameters: StoredParameters = Field(default_factory=dict)

    @staticmethod
    def document(seat: SeatRecord) -> Json:
        document: Json = {
            "bot": seat.bot,
            "rank": seat.rank,
            "score": dict(seat.score),
            "fault": StoredFault.document(seat.fault) if seat.fault else None,
            "strikes": [StoredFault.document(strike) for strike in seat.strikes],
            "start_ms": seat.start_ms,
            "log": seat.log,
        }
        if seat.parameters:
            document["parameters"] = seat.parameters
        return document

    def value(self) -> SeatRecord:
        fault = self.fault.value() if self.fault else None
        strikes = [strike.value() for strike in self.strikes]
        return SeatRecord(self.bot, self.rank, self.score, fault, strikes, self.start_ms, self.log, self.parameters)
