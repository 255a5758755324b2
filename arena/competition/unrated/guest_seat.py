"""The referee's seat for a guest, who is a person or a bot on another machine. The server holds the connection."""

from collections.abc import Callable

import trio
from pydantic import ValidationError

from arena.competition.unrated.messages import ForGuest, GuestKind, Heard, Notice, Question, Settled, Unanswered
from arena.model.match import Fault, Mover
from arena.model.protocol import ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.seat import Forfeit
from engine.game import Json

# A guest who misses one more question in a row than this is taken to have left.
_MOST_MISSED = 2


class GuestSeat:
    """A `Seat` that sends its requests to the server, and judges what the server has heard from the guest."""

    def __init__(self, number: int, kind: GuestKind, post: Callable[[ForGuest], None], server_descriptor: int) -> None:
        """`post` sends a message to the server without blocking."""
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover: Mover = "bot" if kind == "bot" else "human"
        self.number = number
        self.kind = kind
        self.has_started = False
        # Called before each request goes out, so that a person has seen the news that led to it.
        self.before_asking: Callable[[], None] = lambda: None
        self._post = post
        self._server_descriptor = server_descriptor
        self._requests_sent = 0
        self._question: Json | None = None
        self._answered = trio.Event()
        self._missed = 0

    def tell(self, message: Json) -> None:
        self._post(Notice(self.number, _as_text(message)))

    def take(self, message: Heard | Unanswered) -> None:
        """Takes in the server's report on a question. One about an earlier question is ignored."""
        question = self._question
        if question is None or question["id"] != message.question:
            return
        answer = self._judge(message.line, question) if isinstance(message, Heard) else self._fault_for(message)
        if answer is None:
            return
        self.answer = answer
        self.seconds = message.seconds
        self._question = None
        self._answered.set()
        self._post(Settled(self.number))

    def _judge(self, line: bytes, question: Json) -> ActReply | Fault | None:
        """Returns None for a late reply to an earlier question."""
        if diagnosis.id_in(line) not in (None, question["id"]):
            return None
        try:
            reply = ActReply.model_validate_json(line)
        except ValidationError as error:
            return Fault("protocol", diagnosis.invalid_reply(line, error, question))
        self._missed = 0
        if reply.action not in question["legal"]:
            return Fault("illegal", diagnosis.illegal_action(reply.action, question["legal"]))
        return reply

    def _fault_for(self, silence: Unanswered) -> Fault:
        if silence.has_left or self._missed >= _MOST_MISSED:
            return Fault("crash", "The guest left the table, and did not come back in time.")
        self._missed += 1
        return Fault("timeout", "The time for this decision ran out.")

    # The methods below are those of `Seat`.

    async def sit(self) -> Fault | None:
        return None

    async def sit_again(self) -> bool:
        return False

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self.before_asking()
        self._requests_sent += 1
        request["id"] = self._requests_sent
        if request["type"] == "start":
            # A guest's reply to `start` is not waited for.
            self.has_started = True
            self.answer = StartReply(id=request["id"])
            self.tell(request)
            return
        self._question = request
        self.answer = None
        self._answered = trio.Event()
        self._post(Question(self.number, request["id"], _as_text(request), allowed))

    def fileno(self) -> int:
        return self._server_descriptor

    def listen(self) -> bool:
        return self.answer is not None

    async def await_answer(self) -> None:
        await self._answered.wait()

    async def dismiss(self, fault: Fault) -> Forfeit:
        return Forfeit(fault, log="")

    def tell_end(self, end: Json) -> None:
        self.tell(end)

    async def leave(self, keep_log: bool) -> str:
        return ""


def _as_text(message: Json) -> str:
    return messages.encode(message).decode().rstrip()
