"""Finds a hint for a person's open question."""

from typing import NamedTuple

import trio

from arena.human.messages import Hint
from arena.model.general_hint import suggest
from arena.model.match import Limits
from arena.model.program import Program
from arena.programs.finding import bundled_for, prepare
from arena.referee.launching import open_launcher
from arena.referee.match import Match
from arena.workshop.interview import Failed, open_interview
from engine.game import Json

HINT_BOT = "search"
_TIME_FOR_A_HINT = {"move_ms": 1000, "bank_ms": 0}


class _Advice(NamedTuple):
    """A suggested action, if there is one, and a word about it."""

    action: str | None
    note: str


_NO_ADVICE = _Advice(None, "There is no hint for this decision.")


async def find_hint(match: Match, start: Json, question: Json) -> Hint:
    """`start` and `question` are the seat's own requests. The hint rests on no more than the seat may know."""
    bot = bundled_for(match.request.ruleset.game).get(HINT_BOT)
    if bot:
        advice = await _ask_bot(prepare(bot), start, question)
    else:
        advice = await _search(match, start["seat"])
    return Hint(start["seat"], question["id"], advice.action, advice.note)


async def _ask_bot(program: Program, start: Json, question: Json) -> _Advice:
    try:
        async with open_launcher() as launcher, open_interview(launcher, program, Limits()) as adviser:
            await adviser.start(dict(start))
            reply = await adviser.act({**question, "time": _TIME_FOR_A_HINT})
    except Failed:
        return _NO_ADVICE
    return _Advice(reply.action, reply.note or "")


async def _search(match: Match, seat: int) -> _Advice:
    """Uses the general search, for a game that has no bundled bot to ask."""
    suggestion = await trio.to_thread.run_sync(suggest, match.request, list(match.moves), seat)
    if not suggestion:
        return _NO_ADVICE
    return _Advice(suggestion.action, f"best over {suggestion.guesses} guesses")
