"""Checks that the faults which a replay states are those that its moves show.

The moves show a fault in two ways. The decision at which it happened is a stand-in's move with a time, since the seat
was asked. After a forfeit the seat is not asked, so its real choices are stand-in moves without a time.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.model.match import GUEST_MARK, STRIKE_KINDS, Fault, Limits, MatchRecord, Move, SeatRecord
from engine.game import Json

# The clock leaves out the time in which a bot waited for a core. On an overloaded machine a bot can therefore run out
# of time with only a part of it charged, though not with less than this share.
_LEAST_SHARE_OF_CLOCK = 0.02
# The referee waits for a starved bot for this many seconds more, or as long again as it was allowed.
_MOST_CREDIT = 5.0
_TOLERANCE = 0.1
# The name of a person who took a seat over.
_TAKEN_OVER = "human"


class Disagreement(Exception):
    """What a replay states is not what its moves show."""


class Choice(NamedTuple):
    """A move that was not forced."""

    # Its place among all the moves, from 0.
    position: int
    move: Move
    # The seconds that the seat had for it.
    allowed: float

    @property
    def is_fault(self) -> bool:
        return self.move.by == "stand-in" and self.move.ms is not None

    @property
    def is_unasked(self) -> bool:
        return self.move.by == "stand-in" and self.move.ms is None

    @property
    def seconds(self) -> float:
        return (self.move.ms or 0) / 1000

    @property
    def is_past_all_credit(self) -> bool:
        return self.seconds > self.allowed + max(_MOST_CREDIT, self.allowed) + _TOLERANCE


@dataclass(frozen=True)
class SeatAudit:
    """Where in the moves a seat's faults lie."""

    # The seat answers for its moves from this position on.
    since: int
    # One for each strike.
    strikes: list[Choice]
    # The decision at which it forfeited. None also for a forfeit at `start`.
    forfeit: Choice | None
    # The stand-in moves before `since`, for which the replay states no fault.
    unexplained: list[Choice]


class _Role(NamedTuple):
    """Who may have held a seat. Each kind of holder can have different faults."""

    is_person: bool
    # The server times a guest by the wall clock, with slack for the network and for a dropped connection.
    is_guest: bool


_BOT = _Role(is_person=False, is_guest=False)
_PERSON = _Role(is_person=True, is_guest=False)
_GUEST_BOT = _Role(is_person=False, is_guest=True)
_GUEST_PERSON = _Role(is_person=True, is_guest=True)


def choices_by_seat(moves: Sequence[Move], seats: int, limits: Limits) -> list[list[Choice]]:
    """Sorts the moves that were not forced by seat, and works out the time that each had."""
    choices: list[list[Choice]] = [[] for _ in range(seats)]
    clocks = [limits.of_seat(seat) for seat in range(seats)]
    banks = [clock.bank for clock in clocks]
    for position, move in enumerate(moves):
        clock = clocks[move.seat]
        if move.by != "forced":
            choices[move.seat].append(Choice(position, move, clock.move_time + banks[move.seat]))
        if move.ms is not None:
            banks[move.seat] = clock.bank_after(banks[move.seat], move.ms)
    return choices


def request_of(fault: Fault) -> Json:
    """The request that a fault quotes. Empty if the evidence was left out, as it is in a public replay."""
    try:
        request = json.loads(fault.request)
    except (ValueError, RecursionError):
        return {}
    return request if isinstance(request, dict) else {}


def audit_faults(record: MatchRecord, bots_only: bool = False) -> list[SeatAudit]:
    """Finds each seat's faults in the moves, or raises `Disagreement`.

    With `bots_only`, as in a tournament, no seat may claim to be a person or a guest.
    """
    choices = choices_by_seat(record.moves, len(record.seats), record.limits)
    at_console = not bots_only and any(map(_may_be_at_console, record.seats, choices))
    if record.seated_at and any(record.seated_at) and not at_console:
        raise Disagreement("it states that a seat was taken over, but it has no person")
    audits = []
    for number, seat in enumerate(record.seats):
        check = _SeatCheck(seat, choices[number], record.limits, at_console)
        if record.seated_at:
            beginnings = [record.seated_at[number]]
        elif at_console:
            # Without `seated_at`, the game may have been resumed at any move, and its earlier faults left out.
            beginnings = [0, *(choice.position + 1 for choice in choices[number])]
        else:
            beginnings = [0]
        roles = [_BOT] if bots_only else _possible_roles(seat, choices[number], at_console)
        try:
            audits.append(check.first_that_fits(beginnings, roles))
        except Disagreement as problem:
            raise Disagreement(f"seat {number} {problem}") from None
    return audits


def _may_be_at_console(seat: SeatRecord, choices: Sequence[Choice]) -> bool:
    """Whether the seat could be a person at the console, who takes no time to start and never forfeits."""
    if seat.start_ms or seat.fault or seat.bot.endswith(GUEST_MARK):
        return False
    return seat.bot == _TAKEN_OVER or not any(choice.move.by == "bot" or choice.is_unasked for choice in choices)


def _possible_roles(seat: SeatRecord, choices: Sequence[Choice], at_console: bool) -> list[_Role]:
    """Who may have held the seat, with the likeliest first."""
    if seat.bot.endswith(GUEST_MARK):
        has_bot_moves = any(choice.move.by == "bot" for choice in choices)
        return [_GUEST_BOT, _GUEST_PERSON] if has_bot_moves else [_GUEST_PERSON, _GUEST_BOT]
    if at_console and _may_be_at_console(seat, choices):
        return [_PERSON, _BOT]
    return [_BOT]


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Disagreement(problem)


@dataclass(frozen=True)
class _SeatCheck:
    """Checks one seat's stated faults against its choices."""

    seat: SeatRecord
    choices: list[Choice]
    limits: Limits
    # A game at the console can be resumed, which starts its bots again in the middle.
    at_console: bool

    def first_that_fits(self, beginnings: Sequence[int], roles: Sequence[_Role]) -> SeatAudit:
        """Tries each move at which the seat's holder may have begun, with each role.

        If none fits, it raises what was wrong with the first try.
        """
        first_problem = None
        for since in beginnings:
            for role in roles:
                try:
                    return self._audit(since, role)
                except Disagreement as problem:
                    first_problem = first_problem or problem
        assert first_problem
        raise first_problem

    def _audit(self, since: int, role: _Role) -> SeatAudit:
        """Checks the seat on the assumption that it had this role, from the position `since` on."""
        own = [choice for choice in self.choices if choice.position >= since]
        asked = [choice for choice in own if not choice.is_unasked]
        self._check_movers(asked, role)
        self._check_stand_ins(own, asked)
        faulted = [choice for choice in asked if choice.is_fault]
        strikes = faulted[: len(self.seat.strikes)]
        forfeit = faulted[-1] if self.seat.fault and len(faulted) > len(strikes) else None
        stated = len(self.seat.strikes) + (forfeit is not None)
        _require(stated == len(faulted), f"states {stated} faults in play, but its moves show {len(faulted)}")
        self._check_strikes(strikes, role)
        if self.seat.fault and forfeit:
            _require(forfeit == asked[-1], f"forfeits at move {forfeit.position + 1}, but is asked again after it")
            self._check_forfeit(self.seat.fault, forfeit, role)
        elif self.seat.fault:
            self._check_forfeit_at_start(self.seat.fault, own, asked, role)
        earlier = [choice for choice in self.choices if choice.position < since and choice.move.by == "stand-in"]
        return SeatAudit(since, strikes, forfeit, earlier)

    def _check_movers(self, asked: Sequence[Choice], role: _Role) -> None:
        """Checks that each move is marked as that role would make it, and that no bot answered impossibly late."""
        movers = ("human", "hinted", "stand-in") if role.is_person else ("bot", "stand-in")
        for choice in asked:
            if choice.move.by not in movers:
                holder = "a person" if role.is_person else "a bot"
                raise Disagreement(f"is {holder}, but move {choice.position + 1} is marked {choice.move.by!r}")
            if role == _BOT and self.limits.clocked and not choice.is_fault and choice.is_past_all_credit:
                raise Disagreement(f"has no timeout at move {choice.position + 1}, which {_took(choice)}")

    def _check_stand_ins(self, own: Sequence[Choice], asked: Sequence[Choice]) -> None:
        """Checks that a stand-in plays unasked only after a forfeit, and from then to the end."""
        if len(own) == len(asked):
            return
        first = next(choice for choice in own if choice.is_unasked)
        _require(self.seat.fault, f"states no forfeit, but a stand-in plays for it from move {first.position + 1}")
        if asked and asked[-1].position > first.position:
            raise Disagreement(f"is out at move {first.position + 1}, but is asked at move {asked[-1].position + 1}")

    def _check_strikes(self, strikes: Sequence[Choice], role: _Role) -> None:
        # A person who runs out of time loses the move, never the match.
        if not role.is_person:
            _require(len(strikes) <= self.limits.strikes, f"has more strikes than the limit of {self.limits.strikes}")
        kinds = ("timeout",) if role == _PERSON else STRIKE_KINDS
        for strike, choice in zip(self.seat.strikes, strikes, strict=True):
            _require(strike.kind in kinds, f"has a strike of the kind {strike.kind!r}, which it cannot get")
            self._check_time(strike, choice, role)

    def _check_forfeit(self, fault: Fault, choice: Choice, role: _Role) -> None:
        place = f"at move {choice.position + 1}"
        _require(fault.kind != "start", f"states that it could not start, but it was asked {place}")
        if role.is_person:
            _require(role.is_guest and fault.kind == "crash", "is a person, who can forfeit only by leaving a server")
        elif fault.kind in STRIKE_KINDS:
            _require(len(self.seat.strikes) == self.limits.strikes, f"forfeits {place} with a strike still to spare")
        self._check_time(fault, choice, role)

    def _check_forfeit_at_start(
        self, fault: Fault, own: Sequence[Choice], asked: Sequence[Choice], role: _Role
    ) -> None:
        """Checks a forfeit that no decision shows, which can only have happened at `start`."""
        if asked:
            _require(self.at_console, f"states a forfeit, but it plays on at move {asked[-1].position + 1}")
        if len(own) == len(asked) and self.choices:
            # No stand-in move bears this forfeit out, so its own evidence must.
            never_ran = fault.kind == "start" and not self.seat.start_ms
            _require(never_ran or request_of(fault).get("type") == "start", "states a forfeit, but it plays to the end")
        _require(not role.is_person and fault.kind != "illegal", "states a forfeit that cannot happen at the start")
        _require(request_of(fault).get("type") != "act", "forfeits at a decision that its moves do not have")
        if fault.kind == "timeout":
            _require(self.limits.clocked, "states a timeout in a match without clocks")
            least_ms = 1000 * self.limits.start_time * _LEAST_SHARE_OF_CLOCK
            _require(self.seat.start_ms >= least_ms, f"states a timeout at a start that took {self.seat.start_ms:g} ms")

    def _check_time(self, fault: Fault, choice: Choice, role: _Role) -> None:
        # A replay does not hold a person's clock.
        if fault.kind != "timeout" or role.is_person:
            return
        _require(self.limits.clocked, "states a timeout in a match without clocks")
        _require(
            choice.seconds >= choice.allowed * _LEAST_SHARE_OF_CLOCK,
            f"states a timeout at move {choice.position + 1}, which {_took(choice)}",
        )


def _took(choice: Choice) -> str:
    return f"took {choice.seconds * 1000:,.1f} ms of the {choice.allowed * 1000:,.0f} ms allowed"


def taken_on_trust(record: MatchRecord) -> Iterator[str]:
    """Yields what no check can prove about a verified replay. A forfeit rests on the word of whoever ran the match."""
    for number, (seat, audit) in enumerate(zip(record.seats, audit_faults(record), strict=True)):
        who = f"match {record.match}: {seat.bot} (seat {number})"
        if seat.fault and audit.forfeit:
            words = f"{who} forfeited at move {audit.forfeit.position + 1} of {len(record.moves)}: {seat.fault.kind}"
            yield f"{words}, which {_took(audit.forfeit)}" if seat.fault.kind == "timeout" else words
        elif seat.fault:
            yield f"{who} forfeited as it started: {seat.fault.kind}"
        if audit.unexplained:
            yield (
                f"{who} has a stand-in at move {audit.unexplained[0].position + 1} with no fault stated. "
                "The game was taken over or resumed after that, or else a fault was erased"
            )
