"""The work of `arena compare`: asks a bot again what one seat of a replay was asked, and notes where it differs."""

from typing import NamedTuple

from arena.base.errors import ArenaError
from arena.base.plain_text import counted, plain
from arena.base.terminal import say, show_table
from arena.model.match import Limits, MatchRecord, Move
from arena.model.program import Program
from arena.model.protocol import ActReply
from arena.referee.launching import open_launcher
from arena.reports.match import fault_evidence
from arena.workshop.interview import Failed, open_interview
from arena.workshop.transcript import transcript
from engine.game import Json


class Difference(NamedTuple):
    """A decision at which the bot now chooses otherwise. It is one row of the report."""

    request_id: int
    round: object
    decision: str
    then: str
    now: str
    note: str


class Comparison:
    """The game follows the replay whatever the bot answers, so every question is one that was really asked."""

    def __init__(self, record: MatchRecord, seat: int, program: Program, limits: Limits) -> None:
        self._program = program
        self._limits = limits.of_seat(seat)
        self._sent = list(transcript(record, seat))
        self._differences: list[Difference] = []

    async def ask_again(self) -> None:
        """Raises at the bot's first fault. The differences up to there are kept."""
        try:
            async with open_launcher() as launcher, open_interview(launcher, self._program, self._limits) as interview:
                await interview.start(self._sent[0].message)
                for message, move in self._sent:
                    if move:
                        interview.bank = message["time"]["bank_ms"] / 1000
                        self._note(message, move, await interview.act(message))
        except Failed as failure:
            evidence = fault_evidence(failure.fault, failure.log)
            raise ArenaError(f"{self._program.name} did not get through: {failure.fault.kind}\n{evidence}") from None

    def _note(self, message: Json, move: Move, reply: ActReply) -> None:
        then = "(a fault)" if move.by == "stand-in" else move.action
        if then == reply.action:
            return
        view = message["view"]
        round_or_turn = view.get("round", view.get("turn", ""))
        note = plain(reply.note or "", 60)
        self._differences.append(
            Difference(message["id"], round_or_turn, message["decision"], then, reply.action, note)
        )

    def show_differences(self) -> None:
        if self._differences:
            words = ("Decision", "Then", "Now", "Note")
            show_table(["Request", "Round", *words], self._differences, left=words)

    def show_summary(self) -> None:
        decisions = counted(sum(sent.move is not None for sent in self._sent), "decision")
        say(f"{self._program.name} chooses differently in {len(self._differences)} of {decisions}.")
