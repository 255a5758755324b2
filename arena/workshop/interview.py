"""Puts questions to one bot process, with the referee's own clocks and checks."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from arena.base.plain_text import excerpt
from arena.model.match import Fault, Limits
from arena.model.program import Program
from arena.model.protocol import MAX_LINE_BYTES, ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.conversation import Conversation
from arena.referee.launching import Launcher
from arena.referee.lines import LineTooLong
from arena.reports.match import fault_evidence
from arena.system.bot_process import CannotRun
from engine.game import Json


class Failed(Exception):
    """The bot was at fault, and its process has been ended."""

    def __init__(self, fault: Fault, log: str = "") -> None:
        self.fault = fault
        self.log = log
        # What the caller has found to bring the fault about.
        self.cause: str | None = None

    def explanation(self) -> str:
        """The fault with its evidence, for the bot's author."""
        evidence = fault_evidence(self.fault, self.log)
        return f"{self.cause}\n{evidence}" if self.cause else evidence


class Exit(NamedTuple):
    """How a bot ended once its input had."""

    # None if it had to be killed.
    status: int | None
    log: str


class Interview:
    """One bot's process, outside of any match. Every method raises `Failed` at the bot's first fault."""

    def __init__(self, conversation: Conversation, limits: Limits) -> None:
        self._conversation = conversation
        self._limits = limits
        self._last_told = ""
        self.bank = limits.bank
        # How long the latest answer took.
        self.ms = 0.0

    async def start(self, message: Json) -> StartReply:
        """A bot that has parameters is told its own values, whichever the message has."""
        parameters = self._conversation.program.parameters
        if parameters:
            message = {**message, "parameters": parameters}
        self.bank = self._limits.bank
        reply = await self._ask(message, self._limits.start_time, self._limits.start_time)
        assert isinstance(reply, StartReply)
        return reply

    async def act(self, message: Json) -> ActReply:
        reply = await self._ask(message, self._limits.move_time, self._limits.move_time + self.bank)
        self.bank = self._limits.bank_after(self.bank, self.ms)
        assert isinstance(reply, ActReply)
        return reply

    def tell(self, message: Json) -> None:
        """Sends a message that wants no answer."""
        line = messages.encode(message)
        self._conversation.process.write(line)
        self._last_told = line.decode().rstrip()

    async def _ask(self, message: Json, free: float, allowed: float) -> Reply:
        self._conversation.ask(message, free, allowed if self._limits.clocked else math.inf)
        while (answer := self._conversation.listen()) is None:
            await self._conversation.await_news()
        self.ms = self._conversation.stopwatch.stop() * 1000
        if isinstance(answer, Fault):
            # A message without an id that went just before may be the cause.
            sent = "\n".join(filter(None, [self._last_told, answer.request]))
            forfeit = await self._conversation.end_with(replace(answer, request=sent))
            raise Failed(forfeit.fault, forfeit.log)
        self._last_told = ""
        return answer

    async def hang_up(self) -> Exit:
        """Ends the bot's input, and waits for it to exit. A reply that is left over is a fault."""
        self._conversation.process.ask_to_quit()
        ending = await self._conversation.process.wait_until_gone()
        stray = self._stray_reply()
        log = self._conversation.with_chatter(ending.log)
        if stray:
            detail = "It sent a reply that no request asked for. Reply once to a message with an id, and to no other."
            raise Failed(Fault("protocol", detail, self._last_told, excerpt(stray)), log)
        return Exit(ending.status, log)

    def _stray_reply(self) -> bytes | None:
        """The first reply in what the bot wrote before it ended, if there is one."""
        lines = self._conversation.lines
        with suppress(LineTooLong, BlockingIOError):
            while True:
                stray = lines.next_reply()
                if stray:
                    return stray
                chunk = self._conversation.process.read(MAX_LINE_BYTES)
                if not chunk:
                    break
                lines.feed(chunk)
        return None


@asynccontextmanager
async def open_interview(launcher: Launcher, program: Program, limits: Limits) -> AsyncIterator[Interview]:
    """Starts the bot, and kills it at the end of the block."""
    try:
        conversation = await launcher.launch(program)
    except CannotRun as error:
        raise Failed(Fault("start", diagnosis.cannot_run(error))) from None
    try:
        yield Interview(conversation, limits)
    finally:
        conversation.process.abandon()
