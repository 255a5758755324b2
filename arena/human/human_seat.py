"""A seat filled by a person. Its clock, if it has one, runs on the screen, from when the question shows."""

import time

import trio

from arena.human.messages import Choice
from arena.model.match import Fault, Mover
from arena.model.protocol import ActReply, Reply, StartReply
from arena.referee.seat import Forfeit
from engine.game import Json


class HumanSeat:
    """A `Seat` that holds its open question for the console to show, until the person's choice arrives."""

    def __init__(self, console_descriptor: int) -> None:
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover: Mover = "human"
        # The `start` request, and the open `act` request if there is one.
        self.start: Json = {}
        self.question: Json | None = None
        self._console_descriptor = console_descriptor
        self._latest_id = 0
        self._asked_at = 0.0
        self._answered = trio.Event()

    async def sit(self) -> Fault | None:
        return None

    async def sit_again(self) -> bool:
        return False

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self._latest_id += 1
        request["id"] = self._latest_id
        if request["type"] == "start":
            self.start = request
            self.answer = StartReply(id=self._latest_id)
            return
        self.question = request
        self.answer = None
        self.mover = "human"
        self._asked_at = time.monotonic()
        self._answered = trio.Event()

    def choose(self, choice: Choice) -> None:
        """Takes a choice from the console. One for an earlier question is ignored."""
        if not self.question or choice.question != self._latest_id:
            return
        if choice.action is None:
            self.settle(Fault("timeout", "The time for this decision ran out, and a stand-in chose."))
        else:
            self.settle(ActReply(id=self._latest_id, action=choice.action))

    def settle(self, answer: Reply | Fault) -> None:
        """Closes the open question with this answer."""
        self.answer = answer
        self.question = None
        self.seconds = time.monotonic() - self._asked_at
        self._answered.set()

    def fileno(self) -> int:
        return self._console_descriptor

    def listen(self) -> bool:
        return self.answer is not None

    async def await_answer(self) -> None:
        await self._answered.wait()

    async def dismiss(self, fault: Fault) -> Forfeit:
        return Forfeit(fault, log="")

    def tell_end(self, end: Json) -> None:
        """Does nothing, since the console learns of the end from the record."""

    async def leave(self, keep_log: bool) -> str:
        return ""
