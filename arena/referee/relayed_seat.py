"""What the seats have in common whose player is reached through another process: a console's, or a server's."""

import trio

from arena.model.match import Fault, Mover
from arena.model.protocol import Reply, StartReply
from arena.referee.seat import Forfeit
from engine.game import Json


class RelayedSeat:
    """Most of a `Seat` that has no process of its own. A subclass adds `ask` and `tell_end`, and brings the answers."""

    def __init__(self, mover: Mover, relay_descriptor: int) -> None:
        """Answers arrive on `relay_descriptor`, which the subclass's owner reads."""
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover = mover
        # The open `act` request, if there is one.
        self.question: Json | None = None
        self._relay_descriptor = relay_descriptor
        self._requests_sent = 0
        self._answered = trio.Event()

    def _open(self, request: Json) -> None:
        """Numbers the request, and makes it the open question. `start` is answered at once, on the player's behalf."""
        self._requests_sent += 1
        request["id"] = self._requests_sent
        if request["type"] == "start":
            self.answer = StartReply(id=request["id"])
            return
        self.question = request
        self.answer = None
        self._answered = trio.Event()

    def _close(self, answer: Reply | Fault, seconds: float) -> None:
        """Closes the open question with this answer, which took so many seconds."""
        self.answer = answer
        self.seconds = seconds
        self.question = None
        self._answered.set()

    # The methods below are those of `Seat`.

    async def sit(self) -> Fault | None:
        return None

    async def sit_again(self) -> bool:
        return False

    def fileno(self) -> int:
        return self._relay_descriptor

    def listen(self) -> bool:
        return self.answer is not None

    async def await_answer(self) -> None:
        await self._answered.wait()

    async def dismiss(self, fault: Fault) -> Forfeit:
        return Forfeit(fault, log="")

    async def leave(self, keep_log: bool) -> str:
        return ""

    def abandon(self) -> None:
        """Does nothing, since there is no process to kill."""
