"""The judge that reviews matches of Munchkin Panic."""

from collections.abc import Sequence

from engine.dice import Dice
from engine.game import Game, State
from engine.judging import Judge, share_of_win
from engine.siege.game import Siege
from engine.siege.state import SiegeState
from honey_arena._siege.expert.chances import chance_of_winning
from honey_arena._siege.expert.forecast import Decks, Forecast
from honey_arena._siege.expert.policy import Policy
from honey_arena._siege.expert.weights import tuned_weights

# The work of one call: about so many turns are played, and at least one for each action.
_TURNS = 6
_MOST_GUESSES = 3


class SiegeJudge(Judge):
    """Lets `expert` finish the turn for every seat in guessed games, and rates how the next turn begins."""

    method = "`expert`, which plays the rest of the turn in guessed games and rates what it leaves"
    smallest_cost = 0.03

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Siege)
        self._weights = tuned_weights(game.mode)
        self._decks = Decks(game.box, game.mode)
        self._forecast = Forecast(self._decks, self._weights)

    def chance(self, state: State, seat: int, dice: Dice) -> float:
        return self._mean_chances(state, seat, [None], dice)[0]

    def chances_after(self, state: State, seat: int, actions: Sequence[str], dice: Dice) -> list[float]:
        return self._mean_chances(state, seat, actions, dice)

    def _mean_chances(self, state: State, seat: int, actions: Sequence[str | None], dice: Dice) -> list[float]:
        assert isinstance(state, SiegeState)
        guesses = max(1, min(_MOST_GUESSES, _TURNS // len(actions)))
        totals = [0.0] * len(actions)
        for _ in range(guesses):
            guess = state.as_guessed_by(seat, dice)
            arrivals = Dice(str(dice.below(2**64)), "arrivals")
            for index, action in enumerate(actions):
                totals[index] += self._chance_after_turn(guess.copy(), seat, action, arrivals)
        return [total / guesses for total in totals]

    def _chance_after_turn(self, state: SiegeState, seat: int, action: str | None, arrivals: Dice) -> float:
        """Plays the turn out. The seat begins with this action, or with its own choice if that is None."""
        position = state.position
        policies = [Policy(each, self._weights, self._decks, self._forecast) for each in range(len(position.players))]
        given = {seat: action} if action else {}
        turn = position.turn
        while position.turn == turn and not position.outcome:
            actions = {}
            for decider, decision in state.decisions().items():
                if decider in given:
                    actions[decider] = given.pop(decider)
                elif len(decision.legal) == 1:
                    actions[decider] = decision.legal[0]
                else:
                    actions[decider] = policies[decider].choose(position, decision.legal).action
            if position.decision == "play" and actions[position.active] == "done":
                # The new monsters come in the same arcs after every action, however many throws it has used up.
                position.dice = arrivals.copy()
            state.apply(actions)
        if position.outcome:
            return share_of_win(self.game, state.result(), seat)
        return chance_of_winning(policies[seat].valuation(position))
