"""Puts questions to one bot process, with the referee's own clocks and checks."""

import math
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from arena.base.plain_text import excerpt
from arena.model.match import Fault, Limits
from arena.model.program import Program
from arena.model.protocol import MAX_LINE_BYTES, ActReply, Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.conversation import Conversation
from arena.referee.launching import Launcher
from arena.referee.lines import LineTooLong
from arena.referee.process import CannotRun
from engine.game import Json


class Failed(Exception):
    def __init__(self, fault: Fault, log: str = "") -> None:
        self.fault = fault
        self.log = log


class Interview:
    """Every method raises `Failed` at the bot's first fault."""

    def __init__(self, talk: Conversation, limits: Limits) -> None:
        self._talk = talk
        self._limits = limits
        self._last_told = ""
        self.bank = limits.bank
        # How long the latest answer took.
        self.ms = 0.0

    async def start(self, message: Json) -> StartReply:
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
        line = messages.encode(message)
        self._talk.process.write(line)
        self._last_told = line.decode().rstrip()

    async def _ask(self, message: Json, free: float, allowed: float) -> Reply:
        self._talk.ask(message, free, allowed if self._limits.clocked else math.inf)
        while (answer := self._talk.listen()) is None:
            await self._talk.await_news()
        self.ms = self._talk.stopwatch.stop() * 1000
        if isinstance(answer, Fault):
            # A message without an id that went just before may be the cause.
            sent = "\n".join(filter(None, [self._last_told, answer.request]))
            raise Failed(*await self._talk.end_with(replace(answer, request=sent)))
        self._last_told = ""
        return answer

    async def hang_up(self) -> tuple[int | None, str]:
        """End its input. Returns its exit status, or None if it had to be killed, and its log."""
        stdout = os.dup(self._talk.process.stdout)
        try:
            self._talk.process.ask_to_quit()
            ending = await self._talk.process.ending()
            stray = self._stray_reply(stdout)
        finally:
            os.close(stdout)
        log = self._talk.with_chatter(ending.log)
        if stray:
            detail = "It sent a reply that no request asked for. Reply once to a message with an id, and to no other."
            raise Failed(Fault("protocol", detail, self._last_told, excerpt(stray)), log)
        return ending.status, log

    def _stray_reply(self, stdout: int) -> bytes | None:
        lines = self._talk.lines
        with suppress(LineTooLong, BlockingIOError):
            while not (stray := lines.next_reply()) and (chunk := os.read(stdout, MAX_LINE_BYTES)):
                lines.feed(chunk)
            return stray
        return None


@asynccontextmanager
async def open_interview(launcher: Launcher, program: Program, limits: Limits) -> AsyncIterator[Interview]:
    try:
        process = await launcher.launch(program)
    except CannotRun as error:
        raise Failed(Fault("start", diagnosis.cannot_run(error))) from None
    try:
        yield Interview(Conversation(process), limits)
    finally:
        process.abandon()
