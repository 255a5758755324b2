"""The trace format: a match with every state written out, for checking a forward model against the referee."""

import json

from arena.model.match import MatchRecord
from arena.model.playback import Playback, Step
from engine.game import Json, State

FORMAT = "honey-arena-trace"
VERSION = 1


def trace_line(record: MatchRecord) -> str:
    """The trace of a verified match, as one line of a file."""
    return json.dumps(trace_of(record), separators=(",", ":"))


def trace_of(record: MatchRecord) -> Json:
    """Plays the match again, and writes down the deal and the state after each step."""
    playback = Playback.of(record)
    seats = range(len(record.seats))
    deal = _state_document(playback.state, seats)
    steps = [_step_document(step, playback.state, seats) for step in playback.steps(record.moves)]
    result = playback.state.result()
    return {
        "format": FORMAT,
        "version": VERSION,
        "match": record.match,
        "game": record.ruleset.game,
        "mode": record.ruleset.mode,
        "seed": record.seed,
        "seats": [
            {"bot": seat.bot, "rank": seat.rank, "fault": seat.fault.kind if seat.fault else None}
            for seat in record.seats
        ],
        "result": {"ranks": result.ranks, "scores": result.scores, "outcome": result.outcome},
        "rules_sha256": record.ruleset.digest,
        "rules": playback.game.rules,
        "deal": deal,
        "steps": steps,
    }


def _step_document(step: Step, after: State, seats: range) -> Json:
    actions = {move.seat: move.action for move in step.moves}
    movers = {move.seat: move.by for move in step.moves}
    return {
        "actions": [actions.get(seat) for seat in seats],
        "by": [movers.get(seat) for seat in seats],
        "events": [event.private or event.public for event in step.events],
        "state": _state_document(after, seats),
    }


def _state_document(state: State, seats: range) -> Json:
    decisions = state.decisions()
    return {
        **state.full_view(),
        "decision": next((decision.kind for decision in decisions.values()), None),
        "legal": [list(decisions[seat].legal) if seat in decisions else [] for seat in seats],
    }
