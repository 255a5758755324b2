"""The judge of a game that has none of its own, and the way to find a game's judge."""

from collections.abc import Sequence

from engine.catalog import load_class
from engine.dice import Dice, different_luck
from engine.game import Game, State
from engine.judging import Judge, share_of_win
from engine.look_ahead import play_out

# The work of one call. It is counted in steps, so a long game is guessed less often than a short one.
_STEPS = 4_000
_FEWEST_GUESSES = 4
_MOST_GUESSES = 200


class GeneralJudge(Judge):
    """Guesses the secrets, plays on at random, and counts the wins. It needs to know nothing about the game."""

    method = "playing on at random, so they are rough where the bots play much better than that"

    def chance(self, state: State, seat: int, dice: Dice) -> float:
        return self._mean_shares(state, seat, [None], dice)[0]

    def chances_after(self, state: State, seat: int, actions: Sequence[str], dice: Dice) -> list[float]:
        return self._mean_shares(state, seat, actions, dice)

    def _mean_shares(self, state: State, seat: int, actions: Sequence[str | None], dice: Dice) -> list[float]:
        totals = [0.0] * len(actions)
        guesses = 0
        steps = 0
        while guesses < _FEWEST_GUESSES or (steps < _STEPS and guesses < _MOST_GUESSES):
            guess = state.as_guessed_by(seat, dice)
            luck = str(dice.below(2**64))
            for index, action in enumerate(actions):
                # Every action meets the same guess and the same luck, so that luck cancels out of the comparison.
                with different_luck(luck):
                    ending = play_out(guess.copy(), seat, action)
                totals[index] += share_of_win(self.game, ending.result, seat)
                steps += ending.steps
            guesses += 1
        return [total / guesses for total in totals]


def judge_of(game: Game) -> Judge:
    """Makes the judge that the game names, or else the general one. Raises `BrokenPlugIn` if it cannot be loaded."""
    if not game.review_judge:
        return GeneralJudge(game)
    judge_class = load_class(game.name, game.review_judge, Judge)  # type: ignore[type-abstract]
    return judge_class(game)
