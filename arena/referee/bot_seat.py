"""A seat filled by a bot's process, for one match."""

from contextlib import suppress

from arena.base.errors import MachineFailure
from arena.model.match import Fault, Mover
from arena.model.program import Program
from arena.model.protocol import Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.conversation import Conversation
from arena.referee.process import CannotRun
from arena.referee.process_pool import Bench
from engine.game import Json


class BotSeat:
    def __init__(self, program: Program, bench: Bench) -> None:
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover: Mover = "bot"
        self._program = program
        self._bench = bench
        self._talk: Conversation
        self._holds_process = False
        self._reuse = False

    async def sit(self) -> Fault | None:
        try:
            self._talk = await self._bench.call_up(self._program)
        except CannotRun as error:
            return Fault("start", diagnosis.cannot_run(error))
        self._holds_process = True
        return None

    async def sit_again(self) -> bool:
        # A process owes nothing after `end`, so one that is of no use now is simply replaced.
        if not self._talk.matches_played:
            return False
        if self._talk.matches_played == 1:
            self._bench.distrust(self._program)
        try:
            fresh = await self._bench.start_fresh(self._program)
        except CannotRun:
            return False
        self._talk.process.abandon()
        self._talk = fresh
        return True

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self.answer = None
        self._talk.ask(request, free, allowed)

    def fileno(self) -> int:
        return self._talk.process.stdout

    def listen(self) -> bool:
        self.answer = answer = self._talk.listen()
        if answer is None:
            return False
        self.seconds = self._talk.watch.stop()
        if type(answer) is Fault and answer.kind == "timeout":
            # The stopwatch gives a reply the benefit of every doubt. A timeout has used all of its time, or the
            # replay would contradict itself.
            self.seconds = max(self.seconds, self._talk.watch.allowed)
        elif type(answer) is StartReply:
            self._reuse = bool(answer.reuse)
        return True

    async def await_answer(self) -> None:
        while not self.listen():
            await self._talk.await_news()

    async def dismiss(self, fault: Fault) -> tuple[Fault, str]:
        if not self._holds_process:
            return fault, ""
        return await self._talk.end_with(fault)

    def tell_end(self, end: Json) -> None:
        process = self._talk.process
        process.write(messages.encode(end))
        self._talk.matches_played += 1
        self._reuse = self._reuse and self._bench.trusts(self._program) and not process.backed_up
        if not self._reuse:
            process.ask_to_quit()

    async def leave(self, keep_log: bool) -> str:
        log = ""
        # The result stands whatever happens to the process now.
        with suppress(MachineFailure):
            if self._reuse:
                log = await self._talk.process.take_log() if keep_log else ""
                self._holds_process = False
                await self._bench.take_back(self._program, self._talk)
            else:
                log = (await self._talk.process.ending()).log
        log = self._talk.with_chatter(log)
        return log if keep_log else ""

    def abandon(self) -> None:
        """Kill the process, unless it has gone back to the bench."""
        if self._holds_process:
            self._talk.process.abandon()
