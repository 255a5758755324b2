"""Plays any game at random and checks what every game owes to the referee."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.dice import Dice
from engine.game import Decision, Event, Game, IllegalAction, State, is_covert, ranks_by, seen_by

MAX_STEPS = 20_000
MAX_LEGAL = 200


class BrokenGame(AssertionError):
    """The game broke one of its promises to the referee."""


class _Step(NamedTuple):
    """The actions that were taken together, and what came of them."""

    actions: dict[int, str]
    events: list[Event]


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise BrokenGame(complaint)


def lively_choice(dice: Dice, legal: Sequence[str]) -> str:
    """Picks at random, but seldom the first action.

    The first action mostly does nothing, and an idle table never reaches the rarer decisions.
    """
    for _ in range(3):
        index = dice.below(len(legal))
        if index > 0:
            break
    return legal[index]


def check_random_play(game: Game, players: int, seed: str) -> None:
    """Plays one seeded match, and raises `BrokenGame` at the first broken promise."""
    dice = Dice(seed, "checker")
    state = game.deal(players, seed)
    pieces = sorted(state.pieces())
    history: list[_Step] = []
    ever_legal = {"no such action"}
    secrets_moved = False
    while decisions := state.decisions():
        _require(len(history) < MAX_STEPS, "the game does not end")
        _check_decisions(decisions)
        for decision in decisions.values():
            ever_legal.update(decision.legal)
        actions = {seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()}
        _check_actions(state, actions, ever_legal)
        for seat in (*range(players), None):
            twin = state.redealt(seat, dice)
            secrets_moved |= twin.pieces() != state.pieces()
            _check_secrets(state.copy(), twin, seat, actions)
        history.append(_Step(actions, state.apply(actions)))
        _require(sorted(state.pieces()) == pieces, "a piece appeared or vanished")
    _require(secrets_moved, "redealt changes nothing, so no leak could show")
    _check_result(game, players, state)
    _check_replay(game, players, seed, history, state)


def _check_decisions(decisions: Mapping[int, Decision]) -> None:
    _require(list(decisions) == sorted(decisions), "deciding seats are not in seat order")
    for decision in decisions.values():
        _require(0 < len(decision.legal) == len(set(decision.legal)), "legal is empty or repeats")
        _require(len(decision.legal) <= MAX_LEGAL, f"{len(decision.legal)} actions are too many to read")


def _check_result(game: Game, players: int, end: State) -> None:
    result = end.result()
    well_formed = ranks_by([-rank for rank in result.ranks])
    _require(len(result.ranks) == players and result.ranks == well_formed, "ranks are malformed")
    stated = (None, game.outcomes.success, game.outcomes.failure)
    _require(result.outcome in stated, f"the outcome {result.outcome!r} is not one of the game's `outcomes`")


def _check_actions(state: State, actions: Mapping[int, str], candidates: set[str]) -> None:
    """Checks that every listed action is accepted, and that every other one of `candidates` is refused."""
    pieces_before = state.pieces()
    view_before = state.view(None)
    for seat, decision in state.decisions().items():
        for action in decision.legal:
            try:
                state.copy().apply({**actions, seat: action})
            except IllegalAction as refusal:
                raise BrokenGame(f"listed action {action!r} was refused") from refusal
        too_few = {other: action for other, action in actions.items() if other != seat}
        unlisted = [{**actions, seat: action} for action in sorted(candidates.difference(decision.legal))]
        too_many = {**actions, -1: actions[seat]}
        for wrong in (too_few, too_many, *unlisted):
            with suppress(IllegalAction):
                state.apply(wrong)
                raise BrokenGame(f"unlisted actions {wrong} were accepted")
    unchanged = state.pieces() == pieces_before and state.view(None) == view_before
    _require(unchanged, "a copy or a refused action changed the state")


def _check_secrets(state: State, twin: State, seat: int | None, actions: Mapping[int, str]) -> None:
    """Checks that `seat` cannot tell the state from a twin in which its unknowns were dealt afresh."""
    _require(state.view(seat) == twin.view(seat), f"the view of seat {seat} leaks")
    if seat is not None:
        from_public = state.view_from_public(state.view(None), seat)
        _require(from_public == state.view(seat), f"view_from_public gives seat {seat} another view")
        _require(state.decisions().get(seat) == twin.decisions().get(seat), f"legal of seat {seat} leaks")
    try:
        twin_events = _step_in_the_open(twin, actions, seat)
    except IllegalAction:
        return  # A rival chose a card that it does not hold in the twin.
    events = _step_in_the_open(state, actions, seat)
    # A step may rightly show the seat a secret. Its view then differs too.
    if state.view(seat) == twin.view(seat):
        # In any order: two tokens that are turned up the other way round can leave the same view.
        told = sorted(map(repr, seen_by(seat, events)))
        twin_told = sorted(map(repr, seen_by(seat, twin_events)))
        _require(told == twin_told, f"the events of seat {seat} leak")


def _step_in_the_open(state: State, actions: Mapping[int, str], seat: int | None) -> list[Event]:
    """Takes a step, and lets rivals decline whatever they are then asked covertly.

    After that, who was asked must make no difference to `seat`.
    """
    events = state.apply(actions)
    while is_covert(state.decisions()) and seat not in state.decisions():
        declining = {rival: decision.legal[0] for rival, decision in state.decisions().items()}
        events = events + state.apply(declining)
    return events


def _check_replay(game: Game, players: int, seed: str, history: list[_Step], end: State) -> None:
    """Checks that the rules, the seed and the actions are enough to play the same game again."""
    stored_rules = json.loads(json.dumps(game.rules))
    again = game.from_rules(stored_rules, game.mode).deal(players, seed)
    try:
        same_events = all(again.apply(step.actions) == step.events for step in history)
    except IllegalAction:
        same_events = False
    _require(same_events and again.result() == end.result(), "a replay gives another game")
