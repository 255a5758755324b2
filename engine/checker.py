"""Plays any game at random and checks what every game owes to the referee."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.dice import Dice
from engine.game import Event, Game, IllegalAction, State, is_covert, ranks_by, seen_by

MAX_STEPS = 20_000
MAX_LEGAL = 200


class BrokenGame(AssertionError):
    pass


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise BrokenGame(complaint)


def lively_choice(dice: Dice, legal: Sequence[str]) -> str:
    """Seldom the first action. That mostly does nothing, and an idle table never reaches the rarer decisions."""
    return legal[dice.below(len(legal)) or dice.below(len(legal)) or dice.below(len(legal))]


def check_random_play(game: Game, players: int, seed: str) -> None:
    """Play one seeded match, and raise `BrokenGame` at the first broken promise."""
    dice = Dice(seed, "checker")
    state = game.deal(players, seed)
    pieces = sorted(state.pieces())
    history: list[tuple[dict[int, str], list[Event]]] = []
    ever_legal = {"no such action"}
    secrets_moved = False
    while decisions := state.decisions():
        _require(len(history) < MAX_STEPS, "the game does not end")
        _require(list(decisions) == sorted(decisions), "deciding seats are not in seat order")
        for decision in decisions.values():
            _require(0 < len(decision.legal) == len(set(decision.legal)), "legal is empty or repeats")
            _require(len(decision.legal) <= MAX_LEGAL, f"{len(decision.legal)} actions are too many to read")
            ever_legal.update(decision.legal)
        actions = {seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()}
        _check_actions(state, actions, ever_legal)
        for seat in (*range(players), None):
            twin = state.redealt(seat, dice)
            secrets_moved |= twin.pieces() != state.pieces()
            _check_secrets(state.copy(), twin, seat, actions)
        history.append((actions, state.apply(actions)))
        _require(sorted(state.pieces()) == pieces, "a piece appeared or vanished")
    _require(secrets_moved, "redealt changes nothing, so no leak could show")
    ranks = state.result().ranks
    _require(len(ranks) == players and ranks == ranks_by([-rank for rank in ranks]), "ranks are malformed")
    outcome = state.result().outcome
    stated = (None, game.outcomes.success, game.outcomes.failure)
    _require(outcome in stated, f"the outcome {outcome!r} is not one of the game's `outcomes`")
    _check_replay(game, players, seed, history, state)


def _check_actions(state: State, actions: Mapping[int, str], candidates: set[str]) -> None:
    before = state.pieces(), state.view(None)
    for seat, decision in state.decisions().items():
        for action in decision.legal:
            try:
                state.copy().apply({**actions, seat: action})
            except IllegalAction as refusal:
                raise BrokenGame(f"listed action {action!r} was refused") from refusal
        too_few = {other: action for other, action in actions.items() if other != seat}
        unlisted = [{**actions, seat: action} for action in sorted(candidates.difference(decision.legal))]
        for wrong in (too_few, {**actions, -1: actions[seat]}, *unlisted):
            with suppress(IllegalAction):
                state.apply(wrong)
                raise BrokenGame(f"unlisted actions {wrong} were accepted")
    _require(before == (state.pieces(), state.view(None)), "a copy or a refused action changed the state")


def _check_secrets(state: State, twin: State, seat: int | None, actions: Mapping[int, str]) -> None:
    _require(state.view(seat) == twin.view(seat), f"the view of seat {seat} leaks")
    if seat is not None:
        _require(state.decisions().get(seat) == twin.decisions().get(seat), f"legal of seat {seat} leaks")
    try:
        twin_events = _step_in_the_open(twin, actions, seat)
    except IllegalAction:
        return  # A rival chose a card that it does not hold in the twin.
    events = _step_in_the_open(state, actions, seat)
    # A step may rightly show the seat a secret. Its view then differs too.
    if state.view(seat) == twin.view(seat):
        # In any order: two tokens that are turned up the other way round can leave the same view.
        told, twin_told = (sorted(map(repr, seen_by(seat, each))) for each in (events, twin_events))
        _require(told == twin_told, f"the events of seat {seat} leak")


def _step_in_the_open(state: State, actions: Mapping[int, str], seat: int | None) -> list[Event]:
    """Rivals decline whatever they are asked covertly. Then who was asked must make no difference to `seat`."""
    events = state.apply(actions)
    while (decisions := state.decisions()) and seat not in decisions and is_covert(decisions):
        events = events + state.apply({rival: decision.legal[0] for rival, decision in decisions.items()})
    return events


def _check_replay(
    game: Game, players: int, seed: str, history: list[tuple[dict[int, str], list[Event]]], end: State
) -> None:
    again = game.from_rules(json.loads(json.dumps(game.rules)), game.mode).deal(players, seed)
    try:
        same_events = all(again.apply(actions) == events for actions, events in history)
    except IllegalAction:
        same_events = False
    _require(same_events and again.result() == end.result(), "a replay gives another game")
