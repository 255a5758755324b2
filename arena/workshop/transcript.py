"""What one seat was sent in a match, rebuilt from the replay."""

from collections.abc import Iterator
from typing import NamedTuple

from arena.model.match import MatchRecord, Move
from arena.model.playback import Playback
from arena.referee import messages
from engine.game import Event, Json, seen_by


class Sent(NamedTuple):
    """One message to the seat."""

    message: Json
    # What was then played for the seat, if the message is an `act`.
    move: Move | None = None


def transcript(record: MatchRecord, seat: int) -> Iterator[Sent]:
    """Yields every message that the seat was sent. One that forfeited was sent nothing after its fault.

    The ids count from 1, as for a fresh process.
    """
    limits = record.limits.of_seat(seat)
    playback = Playback.of(record)
    start = messages.start(record.ruleset, record.seed, seat, len(record.seats), limits, record.seats[seat].parameters)
    yield Sent({**start, "id": 1})
    last_id = 1
    bank = limits.bank
    unseen: list[Event] = []
    view = playback.state.view(seat)
    for step in playback.steps(record.moves):
        for move in step.moves:
            if move.seat == seat and move.ms is not None:
                last_id += 1
                act = messages.act(step.decisions[seat], view, seen_by(seat, unseen), limits.move_time, bank)
                yield Sent({**act, "id": last_id}, move)
                unseen = []
                bank = limits.bank_after(bank, move.ms)
        unseen += step.events
        view = playback.state.view(seat)
    if not record.seats[seat].fault:
        yield Sent(messages.end([each.rank for each in record.seats], seen_by(seat, unseen)))
