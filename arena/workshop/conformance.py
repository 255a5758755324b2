"""The points of `arena check`. Each starts a process of its own, so that one failure does not hide another."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from arena.base.plain_text import counted
from arena.base.terminal import milliseconds
from arena.model.match import Fault, Limits
from arena.model.program import Program
from arena.model.ruleset import Ruleset
from arena.model.series import Times
from arena.referee import diagnosis, messages
from arena.referee.launching import Launcher, open_launcher
from arena.referee.process import QUIT_GRACE
from arena.workshop.interview import Failed, Interview, open_interview
from arena.workshop.sparring import Spar, one_of_each_kind
from engine.game import Json

Mark = Literal["ok", "note", "FAIL", "skip"]
Finding = tuple[Mark, str]

_SHORT_GAME = 8
_NEW_FIELD = {"added_later": {"list": [1, -2.5, None, True], "text": 'é "quoted" \\'}}


@dataclass(frozen=True)
class Point:
    name: str
    mark: Mark
    words: str
    failure: Failed | None = None


async def check(
    program: Program, ruleset: Ruleset, limits: Limits, report: Callable[[Point], None], sizes: Sequence[int] = ()
) -> None:
    """With `sizes`, it is the short check for a ladder of those: a few decisions of each kind."""
    async with open_launcher() as launcher:
        exam = _Exam(launcher, program, ruleset, limits)
        points: dict[str, Callable[[], Awaitable[Finding]]] = {
            "start-up": exam.starts,
            **{
                counted(players, "seat"): partial(exam.plays, players, _SHORT_GAME if sizes else None)
                for players in sizes or ruleset.load().table_sizes
            },
            "unknown fields": exam.ignores_new_fields,
            "unknown messages": exam.ignores_new_messages,
        }
        if not sizes:
            points |= {"reuse": exam.can_be_reused, "end of input": exam.quits, "time": exam.keeps_time}
        for index, (name, examine) in enumerate(points.items()):
            # These would only fail again, slowly, for the same reason.
            if index and not (exam.answers or (exam.started and index == 1)):
                report(Point(name, "skip", "fix the failure above first"))
                continue
            try:
                report(Point(name, *await examine()))
            except Failed as failure:
                report(Point(name, "FAIL", failure.fault.kind, failure))


class _Exam:
    def __init__(self, launcher: Launcher, program: Program, ruleset: Ruleset, limits: Limits) -> None:
        self._launcher, self._program, self._ruleset, self._limits = launcher, program, ruleset, limits
        self._sizes = ruleset.load().table_sizes
        self._times = Times()
        self._wants_reuse = False
        self.started = False

    @property
    def answers(self) -> bool:
        return self._times.median() is not None

    def _interview(self) -> AbstractAsyncContextManager[Interview]:
        return open_interview(self._launcher, self._program, self._limits)

    def _spar(self, seed: str, players: int | None = None) -> Spar:
        return Spar(self._ruleset, self._limits, players or self._sizes[0], seed)

    async def _play(
        self, interview: Interview, spar: Spar, most: int | None = None, dress: Callable[[Json], Json] = dict
    ) -> None:
        await interview.start(dress(spar.start_message()))
        await spar.play(interview, self._times, most, dress)

    async def starts(self) -> Finding:
        async with self._interview() as interview:
            self._wants_reuse = bool((await interview.start(self._spar("start").start_message())).reuse)
        self.started = True
        return "ok", f"answered in {milliseconds(interview.ms)}, of {milliseconds(self._limits.start_time * 1000)}"

    async def plays(self, players: int, most: int | None) -> Finding:
        whole = self._spar(f"whole {players}", players)
        async with self._interview() as interview:
            await self._play(interview, whole, most)
            await interview.hang_up()
        asked = whole.asked
        for kind, posed in one_of_each_kind(self._ruleset, self._limits, players).items():
            if kind not in asked:
                async with self._interview() as interview:
                    await self._play(interview, posed, most=1)
                asked += posed.asked
        return "ok", ", ".join(f"{count} {kind}" for kind, count in asked.most_common())

    @asynccontextmanager
    async def _trial(self, seed: str, most: int | None, cause: str) -> AsyncIterator[None]:
        """A failure in the block is put down to `cause` only if the same game, played plainly, goes well."""
        try:
            yield
        except Failed as failure:
            async with self._interview() as control:
                await self._play(control, self._spar(seed), most)
            failure.add_note(cause)
            raise

    async def ignores_new_fields(self) -> Finding:
        cause = 'These messages had an extra field, "added_later". Ignore such fields.'
        async with self._trial("fields", _SHORT_GAME, cause), self._interview() as interview:
            await self._play(interview, self._spar("fields"), _SHORT_GAME, _with_new_fields)
        return "ok", "ignored"

    async def ignores_new_messages(self) -> Finding:
        def after_a_new_message(message: Json) -> Json:
            interview.tell({"type": "added_later", "text": "A later referee may send this. Do not reply."})
            return message

        cause = "It was sent a type of message that it does not know. Skip those."
        async with self._trial("messages", _SHORT_GAME, cause), self._interview() as interview:
            await self._play(interview, self._spar("messages"), _SHORT_GAME, after_a_new_message)
        return "ok", "ignored"

    async def can_be_reused(self) -> Finding:
        if not self._wants_reuse:
            return "note", 'not asked for. Reply to start with "reuse":true, and a series runs much faster'
        cause = "This was its second match. A bot that asks for reuse must go on after end, and reset on start."
        async with self._interview() as interview:
            await self._play(interview, self._spar("first", self._sizes[-1]))
            async with self._trial("second", None, cause):
                await self._play(interview, self._spar("second"))
        return "ok", "played two matches in one process"

    async def quits(self) -> Finding:
        async with self._interview() as interview:
            await self._play(interview, self._spar("quit"), most=1)
            status, log = await interview.hang_up()
        if status is None:
            detail = (
                f"It was still running {QUIT_GRACE} s after its stdin ended. Exit when a read finds the end of input."
            )
            raise Failed(Fault("timeout", detail), log)
        return ("note", f"quit, but {diagnosis.exit_words(status)}") if status else ("ok", "quit")

    async def keeps_time(self) -> Finding:
        limit = self._limits.move_time * 1000
        used = f"median {milliseconds(self._times.median())}, worst {milliseconds(self._times.worst)}"
        if self._times.worst > limit:
            return "note", f"{used}: over the {milliseconds(limit)} of a move, so it drew on its bank"
        return "ok", f"{used}, of {milliseconds(limit)} a move"


def _with_new_fields(message: Json) -> Json:
    """In the message, in its parts, and in the objects that they list. Deeper objects are maps, not records."""

    def extended(value: Any, depth: int) -> Any:
        if isinstance(value, list):
            return [extended(item, 1) for item in value]
        if isinstance(value, dict) and depth < 2:
            return {**{key: extended(item, depth + 1) for key, item in value.items()}, **_NEW_FIELD}
        return value

    dressed: Json = extended(json.loads(messages.encode(message)), 0)
    return dressed
