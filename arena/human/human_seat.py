"""A seat filled by a person. Its clock, if it has one, runs on the screen, from when the question shows."""

import time

import trio

from arena.human.messages import Choice
from arena.model.match import Fault, Mover
from arena.model.protocol import ActReply, Reply, StartReply
from arena.referee.seat import Forfeit
from engine.game import Json


class HumanSeat:
    def __init__(self, console: int) -> None:
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover: Mover = "human"
        self.start: Json = {}
        self.question: Json | None = None
        self._console = console
        self._asked = 0
        self._asked_at = 0.0
        self._answered = trio.Event()

    async def sit(self) -> Fault | None:
        return None

    async def sit_again(self) -> bool:
        return False

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self._asked = request["id"] = self._asked + 1
        if request["type"] == "start":
            self.start, self.answer = request, StartReply(id=self._asked)
        else:
            self.question, self.answer, self.mover = request, None, "human"
            self._asked_at, self._answered = time.monotonic(), trio.Event()

    def choose(self, choice: Choice) -> None:
        if not self.question or choice.question != self._asked:
            return
        if choice.action is None:
            self.settle(Fault("timeout", "The time for this decision ran out, and a stand-in chose."))
        else:
            self.settle(ActReply(id=self._asked, action=choice.action))

    def settle(self, answer: Reply | Fault) -> None:
        self.answer = answer
        self.question, self.seconds = None, time.monotonic() - self._asked_at
        self._answered.set()

    def fileno(self) -> int:
        return self._console

    def listen(self) -> bool:
        return self.answer is not None

    async def await_answer(self) -> None:
        await self._answered.wait()

    async def dismiss(self, fault: Fault) -> Forfeit:
        return Forfeit(fault, log="")

    def tell_end(self, end: Json) -> None:
        """The console learns of the end from the record."""

    async def leave(self, keep_log: bool) -> str:
        return ""
