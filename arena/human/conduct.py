"""Works out each seat's strikes and forfeit up to some move, for a game whose file does not state them."""

from collections.abc import Sequence
from dataclasses import replace

from arena.formats.fault_audit import Choice, audit_faults, choices_by_seat
from arena.model.match import Conduct, Fault, Limits, MatchRecord, Move
from arena.model.program import Program

_UNRECORDED = "This happened before the game was resumed, and its saved file did not record the cause."
# A fault that came after this share of the allowed time is taken for a timeout.
_TIMEOUT_SHARE = 0.9


def conduct_in_replay(record: MatchRecord, moves: int) -> list[Conduct]:
    """Returns each seat's conduct after so many of the replay's moves."""
    conducts = []
    for number, audit in enumerate(audit_faults(record)):
        seat = record.seats[number]
        if audit.since > moves:
            conducts.append(Conduct(seated_at=moves))
            continue
        earlier_strikes = sum(choice.position < moves for choice in audit.strikes)
        conduct = Conduct(strikes=tuple(seat.strikes[:earlier_strikes]), seated_at=audit.since)
        asked_later = any(move.seat == number and move.ms is not None for move in record.moves[moves:])
        if seat.fault and not asked_later:
            conduct = replace(conduct, fault=seat.fault, log=seat.log, start_ms=seat.start_ms)
        conducts.append(conduct)
    return conducts


def conduct_from_moves(moves: Sequence[Move], programs: Sequence[Program], limits: Limits) -> tuple[Conduct, ...]:
    """Reads a saved game of version 1. Its stand-in moves show each fault, though only a timeout shows its kind."""
    choices = choices_by_seat(moves, len(programs), limits)
    conducts = []
    for program, own_choices in zip(programs, choices, strict=True):
        conducts.append(_person_conduct(own_choices) if program.is_human else _bot_conduct(own_choices, limits))
    return tuple(conducts)


def _person_conduct(choices: Sequence[Choice]) -> Conduct:
    conduct = Conduct()
    for choice in choices:
        if choice.is_fault:
            conduct = replace(conduct, strikes=(*conduct.strikes, Fault("timeout", _UNRECORDED)))
        elif choice.move.by in ("bot", "stand-in"):
            # The person took this seat over later.
            conduct = Conduct(seated_at=choice.position + 1)
    return conduct


def _bot_conduct(choices: Sequence[Choice], limits: Limits) -> Conduct:
    conduct = Conduct()
    previous = None
    for choice in choices:
        if conduct.fault and not choice.is_unasked:
            # The game was resumed without that forfeit, and the bot has played on since.
            conduct = Conduct(seated_at=choice.position)
        if choice.is_fault:
            conduct = _after_fault(conduct, choice, limits)
        elif choice.is_unasked:
            if not conduct.fault:
                conduct = _after_early_forfeit(conduct, previous)
        elif choice.move.by != "bot" or (limits.clocked and choice.is_past_all_credit):
            # A person or a guest had this seat before a take-over.
            conduct = Conduct(seated_at=choice.position + 1)
        previous = choice
    return conduct


def _after_fault(conduct: Conduct, choice: Choice, limits: Limits) -> Conduct:
    """Counts a fault as a strike, or as the forfeit if no strikes are left."""
    timed_out = limits.clocked and choice.seconds >= _TIMEOUT_SHARE * choice.allowed
    if len(conduct.strikes) < limits.strikes:
        strike = Fault("timeout" if timed_out else "protocol", _UNRECORDED)
        return replace(conduct, strikes=(*conduct.strikes, strike))
    return replace(conduct, fault=Fault("timeout" if timed_out else "crash", _UNRECORDED))


def _after_early_forfeit(conduct: Conduct, previous: Choice | None) -> Conduct:
    """Explains a seat that is not asked any more, though it had strikes to spare: it crashed, or never started."""
    if previous and previous.is_fault:
        return replace(conduct, strikes=conduct.strikes[:-1], fault=Fault("crash", _UNRECORDED))
    return replace(conduct, fault=Fault("start", _UNRECORDED))
