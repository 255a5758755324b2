"""A seat filled by a bot's process, for one match."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from arena.base.errors import MachineFailure
from arena.model.match import Fault, Mover
from arena.model.program import Program
from arena.model.protocol import Reply, StartReply
from arena.referee import diagnosis, messages
from arena.referee.conversation import Conversation
from arena.referee.process_pool import ProcessPool
from arena.referee.seat import Forfeit, Seat
from arena.system.bot_process import CannotRun
from engine.game import Json


class BotSeat:
    """A `Seat` that takes its process from the pool, and gives it back if the bot asked to be reused."""

    def __init__(self, program: Program, pool: ProcessPool) -> None:
        self.answer: Reply | Fault | None = None
        self.seconds = 0.0
        self.mover: Mover = "bot"
        self._program = program
        self._pool = pool
        self._conversation: Conversation
        self._holds_process = False
        self._reuse = False

    async def sit(self) -> Fault | None:
        try:
            self._conversation = await self._pool.take(self._program)
        except CannotRun as error:
            return Fault("start", diagnosis.cannot_run(error))
        self._holds_process = True
        return None

    async def sit_again(self) -> bool:
        """Replaces a reused process that has failed. A process owes nothing after `end`, so that is no fault."""
        if not self._conversation.matches_played:
            return False
        if self._conversation.matches_played == 1:
            self._pool.stop_reusing(self._program)
        try:
            fresh = await self._pool.start_fresh(self._program)
        except CannotRun:
            return False
        self._conversation.process.abandon()
        self._conversation = fresh
        return True

    def ask(self, request: Json, free: float, allowed: float) -> None:
        self.answer = None
        self._conversation.ask(request, free, allowed)

    def fileno(self) -> int | None:
        return self._conversation.process.descriptor()

    def listen(self) -> bool:
        """Takes in the bot's answer and the time that it took, if it has come."""
        answer = self._conversation.listen()
        self.answer = answer
        if answer is None:
            return False
        self.seconds = self._conversation.stopwatch.stop()
        if type(answer) is Fault and answer.kind == "timeout":
            # The stopwatch gives a reply the benefit of every doubt. A timeout has used all of its time, or the
            # replay would contradict itself.
            self.seconds = max(self.seconds, self._conversation.stopwatch.allowed)
        elif type(answer) is StartReply:
            self._reuse = bool(answer.reuse)
        return True

    async def await_answer(self) -> None:
        while not self.listen():
            await self._conversation.await_news()

    async def dismiss(self, fault: Fault) -> Forfeit:
        if not self._holds_process:
            return Forfeit(fault, log="")
        return await self._conversation.end_with(fault)

    def tell_end(self, end: Json) -> None:
        process = self._conversation.process
        process.write(messages.encode(end))
        self._conversation.matches_played += 1
        self._reuse = self._reuse and self._pool.may_reuse(self._program) and not process.backed_up
        if not self._reuse:
            process.ask_to_quit()

    async def leave(self, keep_log: bool) -> str:
        """Gives the process back to the pool, or else waits for it to quit."""
        log = ""
        # The result stands whatever happens to the process now.
        with suppress(MachineFailure):
            if self._reuse:
                log = await self._conversation.process.take_log() if keep_log else ""
                self._holds_process = False
                await self._pool.give_back(self._conversation)
            else:
                log = (await self._conversation.process.ending()).log
        log = self._conversation.with_chatter(log)
        return log if keep_log else ""

    def abandon(self) -> None:
        """Kills the process, unless it has gone back to the pool."""
        if self._holds_process:
            self._conversation.process.abandon()


def fill_with_bots(taken: Mapping[int, Seat], programs: Sequence[Program], pool: ProcessPool) -> list[Seat]:
    """All the seats of a match, in order. Each one that is not taken goes to its program."""
    return [taken.get(number) or BotSeat(program, pool) for number, program in enumerate(programs)]
