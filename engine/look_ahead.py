"""Suggests an action in any game, by trying each one in games whose secrets are guessed."""

from collections.abc import Callable
from typing import NamedTuple

from engine.dice import Dice, different_luck
from engine.game import Game, Result, State

# A game that has not ended after this many steps is judged by its places as they stand.
_MOST_STEPS = 2_000


class Suggestion(NamedTuple):
    """The action that did best, and how many guessed games each action was tried in."""

    action: str
    guesses: int


class PlayOut(NamedTuple):
    """How a game that was played on at random ended, and how many steps that took."""

    result: Result
    steps: int


def look_ahead(game: Game, state: State, seat: int, dice: Dice, has_time: Callable[[], bool]) -> Suggestion | None:
    """Plays each legal action out at random, guess after guess, for as long as `has_time` says yes.

    It uses only what the seat may know: `State.redealt` guesses the hidden cards, and `different_luck` replaces the
    chance that is still to come. It returns None if time ran out before every action had been tried once.
    """
    totals = dict.fromkeys(state.decisions()[seat].legal, 0.0)
    guesses = 0
    while True:
        guess = state.redealt(seat, dice)
        luck = str(dice.below(2**64))
        worths = {}
        for action in totals:
            if not has_time():
                return Suggestion(max(totals, key=totals.__getitem__), guesses) if guesses else None
            # Every action meets the same guess and the same luck, so that luck cancels out of the comparison.
            with different_luck(luck):
                result = play_out(guess.copy(), seat, action).result
            worths[action] = _worth(result, seat, game)
        for action, worth in worths.items():
            totals[action] += worth
        guesses += 1


def play_out(state: State, seat: int, action: str | None) -> PlayOut:
    """Takes the seat's action, if one is given, and lets every other decision fall at random.

    Call it inside `different_luck`, since it makes the same random choices every time otherwise.
    """
    dice = Dice("", "play out")
    steps = 0
    while steps < _MOST_STEPS:
        decisions = state.decisions()
        if not decisions:
            break
        actions = {decider: dice.choice(decision.legal) for decider, decision in decisions.items()}
        if steps == 0 and action is not None:
            actions[seat] = action
        state.apply(actions)
        steps += 1
    return PlayOut(state.result(), steps)


def _worth(result: Result, seat: int, game: Game) -> float:
    """Adds up the share of rivals that the seat finished above, with a tie as half, and 1 if the table succeeded."""
    own_rank = result.ranks[seat]
    beaten = sum(rank > own_rank for rank in result.ranks)
    tied = result.ranks.count(own_rank) - 1
    rivals = max(1, len(result.ranks) - 1)
    success = 1 if result.outcome == game.outcomes.success else 0
    return (beaten + tied / 2) / rivals + success
