"""A seat filled over a WebSocket, by a person or by a bot on another machine."""

import json
import math
import secrets
from collections.abc import Awaitable, Callable

import trio
from pydantic import ValidationError

from arena.human.human_seat import HumanSeat
from arena.model.match import Fault
from arena.model.protocol import ActReply
from arena.referee import diagnosis, messages
from engine.editions import FIRST_EDITION
from engine.game import Json

PERSON_TIME = 180.0
# A bot gets this on top of its clock, for the network and its start.
_SLACK = 10.0
_MOST_MISSED = 2
# Or coming back for a moment, again and again, would hold a table for ever.
_MOST_GRACES = 5


class GuestSeat(HumanSeat):
    def __init__(
        self, name: str, is_bot: bool, grace: float, never_readable: int, before_asking: Callable[["GuestSeat"], None]
    ) -> None:
        super().__init__(never_readable)
        self.name, self.is_bot, self.key = name, is_bot, secrets.token_hex(16)
        # The latest edition of the rules that the guest's program knows.
        self.edition = FIRST_EDITION
        self._grace, self._before_asking = grace, before_asking
        # Every message so far, with its id if it is a question, so that a guest who comes back can catch up.
        self._told: list[tuple[int | None, str]] = []
        self._news = trio.Event()
        self._line: trio.CancelScope | None = None
        self._gone_since = math.inf
        self._timed_from = 0.0
        self._deadline = math.inf
        self._away_so_far = 0.0
        self._missed = 0
        self._closed = False

    @property
    def is_away(self) -> bool:
        return self._gone_since < math.inf

    @property
    def is_gone(self) -> bool:
        away = max(0.0, trio.current_time() - self._gone_since)
        return away > self._grace or away + self._away_so_far > _MOST_GRACES * self._grace

    def tell(self, message: Json, *, last: bool = False) -> None:
        line = messages.encode({**message, "n": len(self._told) + 1}).decode().rstrip()
        self._told.append((message["id"] if message["type"] == "act" else None, line))
        self._closed = last
        self._news.set()

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self._before_asking(self)
        super().ask(request, free, allowed)
        self.mover = "bot" if self.is_bot else "human"
        self._timed_from = trio.current_time()
        self._deadline = self._timed_from + (allowed + _SLACK if self.is_bot else PERSON_TIME)
        self.tell(request)

    def tell_end(self, end: Json) -> None:
        self.tell(end)

    async def await_answer(self) -> None:
        while self.answer is None:
            with trio.move_on_after(0.1):
                await super().await_answer()
                return
            late = trio.current_time() > self._deadline and self._line is not None
            if self.is_gone or (late and self._missed >= _MOST_MISSED):
                self.settle(Fault("crash", "The guest left the table, and did not come back in time."))
            elif late:
                self._missed += 1
                self.settle(Fault("timeout", "The time for this decision ran out."))

    def _hear(self, text: str | bytes) -> None:
        line = text if isinstance(text, bytes) else text.encode("utf-8", "replace")
        if not (question := self.question) or diagnosis.id_in(line) not in (None, question["id"]):
            return
        try:
            reply = ActReply.model_validate_json(line)
        except ValidationError as error:
            self.settle(Fault("protocol", diagnosis.invalid_reply(line, error, question)))
            return
        self._missed = 0
        self.settle(
            reply
            if reply.action in question["legal"]
            else Fault("illegal", diagnosis.illegal_action(reply.action, question["legal"]))
        )

    def _with_clock(self, question: str) -> str:
        """Worked out at each sending, since the clock stands still while the line is down."""
        seconds_left = max(0.0, round(self._deadline - trio.current_time(), 1))
        return json.dumps({**json.loads(question), "seconds_left": seconds_left})

    async def attend(
        self, after: int, send: Callable[[str], Awaitable[None]], receive: Callable[[], Awaitable[str | bytes]]
    ) -> None:
        """Serve one connection. A newer one takes its place."""

        async def listen() -> None:
            while True:
                self._hear(await receive())

        if self._line:
            self._line.cancel()
        if self._gone_since < math.inf:
            now = trio.current_time()
            self._deadline += now - max(self._gone_since, self._timed_from)
            self._away_so_far += now - self._gone_since
        async with trio.open_nursery() as nursery:
            self._line, self._gone_since, sent = nursery.cancel_scope, math.inf, 0
            nursery.start_soon(listen)
            try:
                while sent < len(self._told) or not self._closed:
                    if sent == len(self._told):
                        self._news = trio.Event()
                        await self._news.wait()
                        continue
                    (asked, line), sent = self._told[sent], sent + 1
                    if asked is None and sent > after:
                        await send(line)
                    elif self.question and self.question["id"] == asked:
                        await send(line if self.is_bot else self._with_clock(line))
                # Were we to close first, a last message might be cut off.
                await trio.sleep(5)
                nursery.cancel_scope.cancel()
            finally:
                if self._line is nursery.cancel_scope:
                    self._line, self._gone_since = None, trio.current_time()
