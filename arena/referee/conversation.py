"""The talk with one bot process, over all of its matches: numbers requests, and matches replies to them."""

import os
import signal
from collections.abc import Callable
from dataclasses import replace

import trio
from pydantic import TypeAdapter, ValidationError

from arena.base.errors import MachineFailure
from arena.base.plain_text import excerpt, plain
from arena.model.match import Fault, FaultKind
from arena.model.protocol import MAX_LINE_BYTES, ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.clock import Stopwatch
from arena.referee.lines import Lines, LineTooLong
from arena.referee.process import QUIT_GRACE, BotProcess
from engine.game import Json

_FLOOD_BYTES = 1 << 20
_EVIDENCE_CHARS = 2000
# The same check as `ActReply.model_validate_json`, without its wrapper's cost.
_read_act_reply: Callable[[bytes], Reply] = TypeAdapter(ActReply).validator.validate_json
# A shutdown sends these to every process, in no set order. A shell reports them as 128 + the number.
_SHUTDOWN_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)
_SHUTDOWN_STATUSES = {status for number in _SHUTDOWN_SIGNALS for status in (-number, 128 + number)}
_SHUTDOWN_PAUSE = 0.25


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
        line = messages.encode(request)
        # Before the write, since a bot that the write wakes may take the core and finish before it returns.
        self.watch.start(free, allowed)
        self.process.write(line)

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

    async def end_with(self, fault: Fault) -> tuple[Fault, str]:
        """Kill the process. Returns the fault with all that is known of it, and the log."""
        # A dying process closes its pipes first, and may still be writing out why.
        self.process.kill_after(QUIT_GRACE if fault.kind == "crash" else 0)
        ending = await self.process.ending()
        if ending.status in _SHUTDOWN_STATUSES:
            # If our own signal is on its way, it cancels the match here, and no bot is blamed.
            await trio.sleep(_SHUTDOWN_PAUSE)
        limit = self.process.program.confinement.memory
        if not ending.ran:
            if "execvp" not in ending.log:
                raise MachineFailure(f"the sandbox failed: {plain(ending.log.strip(), 200)}")
            return Fault("start", diagnosis.cannot_run_inside(ending.log)), ""
        if ending.excess or (fault.kind == "crash" and limit and diagnosis.ran_out_of_heap(ending.log)):
            fault = replace(fault, kind="memory", detail=diagnosis.over_limit(ending.excess, limit))
        elif fault.kind == "crash" and ending.status is not None:
            fault = replace(fault, detail=diagnosis.crash(ending.status, ending.log))
        return replace(fault, exit=diagnosis.exit_words(ending.status)), self.with_chatter(ending.log)

    def with_chatter(self, stderr: str) -> str:
        """The log: stdout lines that were no replies, then stderr."""
        return "".join(part for part in (self.lines.take_chatter(), stderr) if part.strip())

    def _read_answer(self) -> Reply | Fault | None:
        if self.lines.pending and (answer := self._next_answer()):
            return answer
        try:
            chunk = os.read(self.process.stdout, MAX_LINE_BYTES)
        except BlockingIOError:
            return self._fault("crash", diagnosis.CLOSED_STDIN) if self.process.deaf else None
        self._heard += len(chunk)
        if self.lines.is_one_reply(chunk):
            return self._judge(chunk)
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
