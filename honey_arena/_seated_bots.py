"""Runs the bots that sit in an environment, each in a process of its own, as the referee would."""

import threading
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack
from typing import TypeVar

import trio

from arena.base.errors import ArenaError
from arena.model.match import Limits
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.programs.finding import prepare_bots
from arena.referee import messages
from arena.referee.launching import Launcher, open_launcher
from arena.workshop.interview import Failed, Interview, open_interview
from engine.game import Decision, Event, Json, seen_by

T = TypeVar("T")


class _SeatedBot:
    """One bot's process, which is kept from game to game if the bot allows it."""

    def __init__(self, seat: int, program: Program, limits: Limits) -> None:
        self.seat = seat
        self.program = program
        self.unseen: list[Event] = []
        self._limits = limits
        self._process = AsyncExitStack()
        self._interview: Interview | None = None
        self._is_reusable = False

    async def start(self, launcher: Launcher, message: Json) -> None:
        if not (self._interview and self._is_reusable):
            await self.stop()
            self._interview = await self._process.enter_async_context(
                open_interview(launcher, self.program, self._limits)
            )
        self.unseen = []
        self._is_reusable = bool((await self._interview.start(message)).reuse)

    async def choose(self, decision: Decision, view: Json) -> str:
        assert self._interview
        request = messages.act(decision, view, self._news(), self._limits.move_time, self._interview.bank)
        return (await self._interview.act(request)).action

    async def end(self, ranks: list[int]) -> None:
        if self._interview:
            self._interview.tell(messages.end(ranks, self._news()))

    async def stop(self) -> None:
        self._interview = None
        await self._process.aclose()

    def _news(self) -> list[Json]:
        news = seen_by(self.seat, self.unseen)
        self.unseen = []
        return news


class SeatedBots:
    """The bots of one environment. The referee's code needs trio, which runs in a thread from the first game on."""

    def __init__(self, ruleset: Ruleset, players: int, names: Mapping[int, str], move_ms: int) -> None:
        try:
            programs = prepare_bots(list(names.values()), ruleset.game)
        except ArenaError as error:
            raise ValueError(str(error)) from None
        self._ruleset = ruleset
        self._players = players
        self._limits = Limits(move_time=move_ms / 1000)
        self._bots = {seat: _SeatedBot(seat, each, self._limits) for seat, each in zip(names, programs, strict=True)}
        self._thread: threading.Thread | None = None

    def start(self, seed: str) -> None:
        if not self._thread:
            is_ready: Future[None] = Future()
            # If the program ends without `close`, the bots end with it, as they do with a killed referee.
            self._thread = threading.Thread(target=trio.run, args=(self._serve, is_ready), daemon=True)
            self._thread.start()
            is_ready.result()
        for bot in self._bots.values():
            parameters = bot.program.parameters
            message = messages.start(self._ruleset, seed, bot.seat, self._players, self._limits, parameters)
            self._call(bot, bot.start, self._launcher, message)

    def choose(self, seat: int, decision: Decision, view: Json) -> str:
        bot = self._bots[seat]
        return self._call(bot, bot.choose, decision, view)

    def tell(self, events: Sequence[Event]) -> None:
        for bot in self._bots.values():
            bot.unseen += events

    def end(self, ranks: list[int]) -> None:
        for bot in self._bots.values():
            self._call(bot, bot.end, ranks)

    def close(self) -> None:
        if self._thread:
            trio.from_thread.run_sync(self._closing.set, trio_token=self._token)
            self._thread.join()
            self._thread = None

    async def _serve(self, is_ready: Future[None]) -> None:
        self._token = trio.lowlevel.current_trio_token()
        self._closing = trio.Event()
        try:
            async with open_launcher() as self._launcher:
                is_ready.set_result(None)
                await self._closing.wait()
                for bot in self._bots.values():
                    await bot.stop()
        except Exception as error:
            if is_ready.done():
                raise
            is_ready.set_exception(error)

    def _call(self, bot: _SeatedBot, work: Callable[..., Awaitable[T]], *arguments: object) -> T:
        try:
            return trio.from_thread.run(work, *arguments, trio_token=self._token)
        except Failed as failed:
            trio.from_thread.run(bot.stop, trio_token=self._token)
            problem = f"The bot {bot.program.name} in seat {bot.seat} failed, and reset() starts it again."
            raise RuntimeError(f"{problem}\n{failed.explanation()}") from None
