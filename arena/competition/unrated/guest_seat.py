"""The referee's seat for a guest, who is a person or a bot on another machine. The server holds the connection."""

from collections.abc import Callable

from pydantic import ValidationError

from arena.competition.unrated.messages import ForGuest, GuestKind, Heard, Notice, Question, Settled, Unanswered
from arena.model.match import Fault
from arena.model.protocol import ActReply
from arena.referee import diagnosis, messages
from arena.referee.relayed_seat import RelayedSeat
from engine.game import Json

# A guest who misses one more question in a row than this is taken to have left.
_MOST_MISSED = 2


class GuestSeat(RelayedSeat):
    """A `Seat` that sends its requests to the server, and judges what the server has heard from the guest."""

    def __init__(self, number: int, kind: GuestKind, post: Callable[[ForGuest], None], server_descriptor: int) -> None:
        """`post` sends a message to the server without blocking."""
        super().__init__("bot" if kind == "bot" else "human", server_descriptor)
        self.number = number
        self.kind = kind
        self.has_started = False
        # Called before each request goes out, so that a person has seen the news that led to it.
        self.before_asking: Callable[[], None] = lambda: None
        self._post = post
        self._missed = 0

    def tell(self, message: Json) -> None:
        self._post(Notice(self.number, _as_text(message)))

    def take(self, message: Heard | Unanswered) -> None:
        """Takes in the server's report on a question. One about an earlier question is ignored."""
        question = self.question
        if question is None or question["id"] != message.question:
            return
        answer = self._judge(message.line, question) if isinstance(message, Heard) else self._fault_for(message)
        if answer is None:
            return
        self._close(answer, message.seconds)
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

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self.before_asking()
        self._open(request)
        if request["type"] == "start":
            self.has_started = True
            self.tell(request)
        else:
            self._post(Question(self.number, request["id"], _as_text(request), allowed))

    def tell_end(self, end: Json) -> None:
        self.tell(end)


def _as_text(message: Json) -> str:
    return messages.encode(message).decode().rstrip()
