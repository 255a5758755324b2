"""A seat is anything that answers requests. This is all that a match knows about one."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import trio

from arena.model.match import Fault, Mover
from arena.model.protocol import Reply
from arena.system.processes import any_readable
from engine.game import Json

# Waiting through trio costs more than a quick bot takes to answer, so a first short wait blocks.
_GLANCE_MS = 1


class Forfeit(NamedTuple):
    """The fault that put a seat out of the match, with all that is known of it, and the seat's log."""

    fault: Fault
    log: str


class Seat(Protocol):
    """A bot's process, a person at a screen, or a guest on the network. A request is settled once it has an answer."""

    # To the latest request: None until it is settled, then the answer and the seconds to charge for it.
    answer: Reply | Fault | None
    seconds: float
    # Who chose that answer.
    mover: Mover

    async def sit(self) -> Fault | None:
        """Gets ready for the match, or says why that cannot be done."""

    async def sit_again(self) -> bool:
        """After a fault at `start`, gets ready once more if the fault was not this match's. Returns whether it did."""

    def ask(self, request: Json, free: float, allowed: float) -> None:
        """Numbers the request and sends it, without blocking.

        The first `free` seconds cost the seat nothing, and at `allowed` seconds it is out of time.
        """

    def fileno(self) -> int | None:
        """A descriptor that becomes readable when `listen` may have news, if there is one."""

    def listen(self) -> bool:
        """Takes in what has arrived, without blocking, and says whether the request is settled."""

    async def await_answer(self) -> None:
        """Returns once the request is settled."""

    async def dismiss(self, fault: Fault) -> Forfeit:
        """Puts the seat out of the match for this fault."""

    def tell_end(self, end: Json) -> None:
        """Says that the match is over, without blocking."""

    async def leave(self, keep_log: bool) -> str:
        """Follows `tell_end`. Returns the log, if it is wanted."""

    def abandon(self) -> None:
        """Kills what the seat still runs, without blocking. It is called however the match has ended."""


async def gather_answers(waiting: Sequence[Seat]) -> None:
    """Settles every seat's request. They are watched together, so that no clock pays for another's slowness."""
    # Each glance should settle a seat. If it does not, someone is slow or chatty.
    for _ in range(len(waiting)):
        if not any_readable([seat.fileno() for seat in waiting], _GLANCE_MS):
            break
        waiting = [seat for seat in waiting if not seat.listen()]
        if not waiting:
            break
    if waiting:
        async with trio.open_nursery() as nursery:
            for seat in waiting:
                nursery.start_soon(seat.await_answer)
