"""The talk with one bot process, over all of its matches: numbers requests, and matches replies to them."""

import os
from collections.abc import Callable

import trio
from pydantic import TypeAdapter, ValidationError

from arena.matches import Fault, FaultKind
from arena.plain import excerpt
from arena.protocol import MAX_LINE_BYTES, ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.clock import Stopwatch
from arena.referee.lines import Lines, LineTooLong
from arena.referee.process import BotProcess
from engine.game import Json

_FLOOD_BYTES = 1 << 20
_EVIDENCE_CHARS = 2000
# The same check as `ActReply.model_validate_json`, without its wrapper's cost.
_read_act_reply: Callable[[bytes], Reply] = TypeAdapter(ActReply).validator.validate_json


class Conversation:
    def __init__(self, process: BotProcess) -> None:
        self.process = process
        self.lines = Lines()
        self.watch = Stopwatch(process.cpu.read)
        self.matches_played = 0
        self._id = 0
        self._request: Json = {}
        self._heard = 0
        # Requests that cost a strike. A late reply to one is dropped.
        self._given_up: set[int] = set()

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self._id = request["id"] = self._id + 1
        self._request = request
        self._heard = 0
        self.process.write(messages.encode(request))
        self.watch.start(free, allowed)

    def listen(self) -> Reply | Fault | None:
        """The answer to the latest request, or None if there is still time for one."""
        silent_at = self.watch.now()
        if (answer := self._read_answer()) is not None:
            return answer
        if self.process.backed_up:
            self.process.write()
        if not self.watch.ran_out(silent_at, flooding=self._heard > _FLOOD_BYTES):
            return None
        # The reply may have come while the clock was being read.
        return self._read_answer() or self._fault("timeout", self._why_silent(), self.lines.pending)

    async def await_news(self) -> None:
        with trio.move_on_after(self.watch.next_look_in()):
            await trio.lowlevel.wait_readable(self.process.stdout)

    def _read_answer(self) -> Reply | Fault | None:
        if self.lines.pending and (answer := self._next_answer()):
            return answer
        try:
            chunk = os.read(self.process.stdout, MAX_LINE_BYTES)
        except BlockingIOError:
            return self._fault("crash", diagnosis.CLOSED_STDIN) if self.process.deaf else None
        self._heard += len(chunk)
        # A last line needs no newline.
        self.lines.feed(chunk or b"\n")
        answer = self._next_answer()
        return answer if answer or chunk else self._fault("crash", diagnosis.CLOSED_STDOUT)

    def _next_answer(self) -> Reply | Fault | None:
        try:
            while (line := self.lines.next_reply()) is not None:
                if answer := self._judge(line):
                    return answer
        except LineTooLong as overlong:
            return self._fault("protocol", diagnosis.LINE_TOO_LONG, overlong.beginning)
        return None

    def _judge(self, line: bytes) -> Reply | Fault | None:
        """None for a late reply."""
        legal = self._request.get("legal")
        try:
            reply = _read_act_reply(line) if legal else StartReply.model_validate_json(line)
        except ValidationError as error:
            reply_id = diagnosis.id_in(line)
            if reply_id is None or reply_id == self._id:
                return self._fault("protocol", diagnosis.invalid_reply(line, error, self._request), line)
        else:
            reply_id = reply.id
            if reply_id == self._id:
                if legal and isinstance(reply, ActReply) and reply.action not in legal:
                    return self._fault("illegal", diagnosis.illegal_action(reply.action, legal), line)
                return reply
        if reply_id in self._given_up:
            self._given_up.remove(reply_id)
            return None
        return self._fault("protocol", diagnosis.wrong_id(reply_id, self._id), line)

    def _why_silent(self) -> str:
        return diagnosis.timeout(
            self._request,
            self.watch.allowed,
            self.process.cpu.read(),
            unread=self.process.unread_bytes() > 0,
            unfinished=self.lines.pending,
            chatter=self.lines.chatter if self._heard else b"",
        )

    def _fault(self, kind: FaultKind, detail: str, reply: bytes = b"") -> Fault:
        self._given_up.add(self._id)
        request = messages.encode(self._request).decode().rstrip()
        return Fault(kind, detail, request, excerpt(reply, _EVIDENCE_CHARS))
