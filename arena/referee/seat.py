"""A seat is anything that answers requests. This is all that a match knows about one."""

import select
from collections.abc import Sequence
from typing import Protocol

import trio

from arena.model.match import Fault, Mover
from arena.model.protocol import Reply
from engine.game import Json

# Waiting through trio costs more than a quick bot takes to answer, so a first short wait blocks.
_GLANCE_MS = 1


class Seat(Protocol):
    # To the latest request: None until it is settled, then the answer and the seconds to charge for it.
    answer: Reply | Fault | None
    seconds: float
    # Who chose that answer.
    mover: Mover

    async def sit(self) -> Fault | None:
        """Get ready for the match, or say why that cannot be done."""

    async def sit_again(self) -> bool:
        """After a fault at `start`: get ready once more, if the fault was not this match's."""

    def ask(self, request: Json, free: float, allowed: float) -> None:
        """Number the request and send it. Never blocks."""

    def fileno(self) -> int:
        """Becomes readable when `listen` may have news."""

    def listen(self) -> bool:
        """Take in what has arrived, and say whether the request is settled. Never blocks."""

    async def await_answer(self) -> None:
        """Return once the request is settled."""

    async def dismiss(self, fault: Fault) -> tuple[Fault, str]:
        """The seat forfeits. Returns the fault with all that is known of it, and the log."""

    def tell_end(self, end: Json) -> None:
        """The match is over. Never blocks."""

    async def leave(self, keep_log: bool) -> str:
        """After `tell_end`. Returns the log, if it is wanted."""


async def gather_answers(waiting: Sequence[Seat]) -> None:
    """Settle every seat's request. They are watched together, so no clock pays for another's slowness."""
    # Each glance should settle a seat. If it does not, someone is slow or chatty.
    for _ in range(len(waiting)):
        poller = select.poll()
        for seat in waiting:
            poller.register(seat, select.POLLIN)
        if not poller.poll(_GLANCE_MS):
            break
        if not (waiting := [seat for seat in waiting if not seat.listen()]):
            break
    if waiting:
        async with trio.open_nursery() as nursery:
            for seat in waiting:
                nursery.start_soon(seat.await_answer)
