"""The judge that reviews matches of Proper Honey."""

from collections.abc import Sequence

import numpy as np

from engine.dice import Dice
from engine.game import Game, State
from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import from_positions
from engine.honey.batch.games import Games
from engine.honey.batch.options import ACTIONS, Deciders, options_of
from engine.honey.game import Honey
from engine.honey.state import HoneyState
from engine.judging import Judge
from honey_arena._honey.expert.habits import no_habits
from honey_arena._honey.expert.look_ahead import Trial, look_ahead
from honey_arena._honey.expert.network import SHIPPED_WEIGHTS, WIN, Network

_GUESSES = 48


class HoneyJudge(Judge):
    """Asks `expert`'s network. Neither the network nor the guesses read a card that the seat cannot see."""

    method = "`expert`'s network, which looks one round ahead in guessed games"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game, Honey)
        self._table = CardTable(game.cards.values())
        self._network = Network.load(SHIPPED_WEIGHTS)

    def chance(self, state: State, seat: int, dice: Dice) -> float:
        known = self._known(state)
        return float(self._network.forecasts(known, no_habits(known), Deciders.one(seat))[0, WIN])

    def chances_after(self, state: State, seat: int, actions: Sequence[str], dice: Dice) -> list[float]:
        known = self._known(state)
        options = options_of(known, Deciders.one(seat))[0].tolist()
        choices = np.array([options.index(ACTIONS.index(action)) for action in actions])
        rng = np.random.default_rng(dice.below(2**64))
        forecasts = look_ahead(self._network, Trial(known, no_habits(known), seat, choices, _GUESSES), rng)
        return [float(chance) for chance in forecasts[:, :, WIN].mean(axis=1)]

    def _known(self, state: State) -> Games:
        assert isinstance(state, HoneyState)
        return from_positions(self._table, [state.position])
