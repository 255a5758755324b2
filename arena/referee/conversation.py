"""The talk with one bot process, over all of its matches. It numbers the requests, and matches replies to them."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import trio
from pydantic import TypeAdapter, ValidationError

from arena.base.errors import MachineFailure
from arena.base.plain_text import excerpt, plain
from arena.model.match import Fault, FaultKind
from arena.model.program import Program
from arena.model.protocol import MAX_LINE_BYTES, ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.clock import Stopwatch
from arena.referee.lines import Lines, LineTooLong, is_one_reply
from arena.referee.seat import Forfeit
from arena.system.bot_process import QUIT_GRACE, BotProcess
from arena.system.exits import exit_words, may_be_a_shutdown
from engine.game import Json

# A bot that writes more than this for one request is flooding its stdout.
_FLOOD_BYTES = 1 << 20
_EVIDENCE_CHARS = 2000
# The same check as `ActReply.model_validate_json`, without its wrapper's cost.
_read_act_reply: Callable[[bytes], Reply] = TypeAdapter(ActReply).validator.validate_json
_SHUTDOWN_PAUSE = 0.25
# An id and an action that needs no escapes, spaced as either kind of JSON writer does.
_USUAL_REPLY = re.compile(rb'\{"id": ?([1-9]\d{0,14}), ?"action": ?"([\w:-]{1,200})"\}\r?\n')


@lru_cache(maxsize=4096)
def _reply_with(action: bytes) -> ActReply:
    """The reply that chooses this action. It serves for any request, since an id is not read once it is checked."""
    return ActReply(id=0, action=action.decode())


class Conversation:
    """Asks a bot one request at a time, and turns what comes back into a reply or a fault."""

    def __init__(self, program: Program, process: BotProcess) -> None:
        self.program = program
        self.process = process
        self.lines = Lines()
        self.stopwatch = Stopwatch(process.read_cpu)
        self.matches_played = 0
        self._id = 0
        self._request: Json = {}
        self._bytes_since_request = 0
        # Requests that cost a strike. A late reply to one is dropped.
        self._given_up: set[int] = set()

    def ask(self, request: Json, free: float, allowed: float) -> None:
        """Numbers the request, starts the clock and sends it. `Stopwatch.start` explains the two times."""
        self._id += 1
        request["id"] = self._id
        self._request = request
        self._bytes_since_request = 0
        line = messages.encode(request)
        # Before the write, since a bot that the write wakes may take the core and finish before it returns.
        self.stopwatch.start(free, allowed)
        self.process.write(line)

    def listen(self) -> Reply | Fault | None:
        """The answer to the latest request, or None if there is still time for one."""
        silent_at = self.stopwatch.now()
        answer = self._read_answer()
        if answer is not None:
            return answer
        if self.process.backed_up:
            self.process.write()
        if not self.stopwatch.ran_out(silent_at, flooding=self._bytes_since_request > _FLOOD_BYTES):
            return None
        # The reply may have come while the clock was being read.
        return self._read_answer() or self._fault("timeout", self._why_silent(), self.lines.pending)

    async def await_news(self) -> None:
        """Returns when the bot has written something, or its clock needs another look."""
        with trio.move_on_after(self.stopwatch.next_look_in()):
            await self.process.await_output()

    async def end_with(self, fault: Fault) -> Forfeit:
        """Kills the process. Returns the fault with all that is known of it, and the log."""
        # A dying process closes its pipes first, and may still be writing out why.
        self.process.kill_after(QUIT_GRACE if fault.kind == "crash" else 0)
        ending = await self.process.ending()
        if may_be_a_shutdown(ending.status):
            # If our own signal is on its way, it cancels the match here, and no bot is blamed.
            await trio.sleep(_SHUTDOWN_PAUSE)
        limit = self.program.confinement.memory
        if not ending.ran:
            if "execvp" not in ending.log:
                raise MachineFailure(f"the sandbox failed: {plain(ending.log.strip(), 200)}")
            return Forfeit(Fault("start", diagnosis.cannot_run_inside(ending.log)), log="")
        filled_its_heap = fault.kind == "crash" and limit and diagnosis.ran_out_of_heap(ending.log)
        if ending.excess or filled_its_heap:
            fault = replace(fault, kind="memory", detail=diagnosis.over_limit(ending.excess, limit))
        elif fault.kind == "crash" and ending.status is not None:
            fault = replace(fault, detail=diagnosis.crash(ending.status, ending.log))
        fault = replace(fault, exit=exit_words(ending.status))
        return Forfeit(fault, self.with_chatter(ending.log))

    def with_chatter(self, stderr: str) -> str:
        """The bot's log: the lines of its stdout that were no replies, and then its stderr."""
        return "".join(part for part in (self.lines.take_chatter(), stderr) if part.strip())

    def _read_answer(self) -> Reply | Fault | None:
        """Reads what the bot has written, without blocking. None if that does not settle the request."""
        if self.lines.pending:
            answer = self._next_answer()
            if answer:
                return answer
        try:
            chunk = self.process.read(MAX_LINE_BYTES)
        except BlockingIOError:
            return self._fault("crash", diagnosis.CLOSED_STDIN) if self.process.has_closed_stdin else None
        self._bytes_since_request += len(chunk)
        if not (self.lines.pending or self.lines.skipping):
            # Nearly every reply is one whole line with a legal action and no more, which needs no buffer or parser.
            usual = _USUAL_REPLY.fullmatch(chunk)
            if usual and int(usual[1]) == self._id:
                reply = _reply_with(usual[2])
                if reply.action in self._request.get("legal", ()):
                    return reply
            if is_one_reply(chunk):
                return self._judge(chunk)
        # A last line needs no newline.
        self.lines.feed(chunk or b"\n")
        answer = self._next_answer()
        if not (answer or chunk):
            return self._fault("crash", diagnosis.CLOSED_STDOUT)
        return answer

    def _next_answer(self) -> Reply | Fault | None:
        """Goes through the whole lines that have been read, until one settles the request."""
        try:
            while (line := self.lines.next_reply()) is not None:
                answer = self._judge(line)
                if answer:
                    return answer
        except LineTooLong as overlong:
            return self._fault("protocol", diagnosis.LINE_TOO_LONG, overlong.beginning)
        return None

    def _judge(self, line: bytes) -> Reply | Fault | None:
        """Checks one line against the open request. Returns None for a late reply to an earlier one."""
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
            self.stopwatch.allowed,
            self.process.activity(),
            unfinished=self.lines.pending,
            chatter=self.lines.chatter if self._bytes_since_request else b"",
        )

    def _fault(self, kind: FaultKind, detail: str, reply: bytes = b"") -> Fault:
        """Gives the open request up, and returns the fault with its evidence."""
        self._given_up.add(self._id)
        request = messages.encode(self._request).decode().rstrip()
        return Fault(kind, detail, request, excerpt(reply, _EVIDENCE_CHARS))
