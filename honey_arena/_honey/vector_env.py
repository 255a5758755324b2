"""An environment that plays many games of Proper Honey at once."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from engine.honey.batch import rounds
from engine.honey.batch.card_table import Array
from engine.honey.batch.games import OVER, Games
from engine.honey.batch.options import ACTIONS, Deciders, only_choices, options_of
from honey_arena._encoding import Observation
from honey_arena._honey.batch_observations import action_masks, observations
from honey_arena._honey.batch_players import BatchPlayer
from honey_arena._honey.expert.habits import chosen_kinds, no_habits, note_kinds

# Takes a number of games, and returns that many new ones.
Dealer = Callable[[int, np.random.Generator], Games]
_NOT_CHOSEN = -1
# Dealing a few games takes nearly as long as dealing many, so they are dealt in stocks of at least this size.
_STOCK = 256


class VectorEnv:
    """Each row is a game. A step takes one action in every row, for the seat whose turn it is there.

    As in `rl.env`, seats that choose at once do so in turn, and an only legal action is taken without asking.
    """

    def __init__(self, count: int, dealer: Dealer, seed: int | None, bots: Mapping[int, BatchPlayer]) -> None:
        self.count = count
        self._dealer = dealer
        self._bots = bots
        self._rng = np.random.default_rng(seed)
        self._games: Games | None = None

    def reset(self, seed: int | None = None) -> Observation:
        """Deals every game afresh, and returns `observation`, `action_mask` and `seat`."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        games = self._games = self._dealer(self.count, self._rng)
        self._stock = games.take(np.arange(0))
        self._taken_from_stock = 0
        self._habits = no_habits(games)
        self._choices = np.full(games.honey.shape, _NOT_CHOSEN, np.int16)
        self._play_on(games)
        return self._observe(games)

    def step(self, actions: ArrayLike) -> tuple[Observation, Array, Array]:
        """Returns what `reset` does, then the rewards by game and seat, and then which games ended.

        The row of a game that ended already shows the next one. An illegal action changes nothing in any row.
        """
        games = self._games
        if games is None:
            raise ValueError("Call reset() before step().")
        self._choices[self._deciders] = self._choices_for(np.asarray(actions))
        rewards, ended = self._play_on(games)
        return self._observe(games), rewards, ended

    def _choices_for(self, actions: Array) -> Array:
        if actions.shape != (self.count,) or actions.dtype.kind not in "iu":
            raise ValueError(f"step() takes {self.count} whole numbers, not {actions.dtype} of shape {actions.shape}")
        choices: Array = (self._options == actions[:, None]).argmax(axis=1)
        is_legal = (self._options[self._deciders.game, choices] == actions) & (actions < len(ACTIONS))
        if not is_legal.all():
            row = is_legal.argmin()
            raise ValueError(f"row {row} may not choose action {actions[row]}: follow the action_mask")
        return choices

    def _play_on(self, games: Games) -> tuple[Array, Array]:
        """Plays until every game waits for the caller. It returns the rewards, and which games ended."""
        rewards = np.zeros((self.count, games.seats), np.float32)
        ended = np.zeros(self.count, bool)
        while True:
            waiting = self._choose_for_the_others(games)
            ready = np.logical_not(waiting.any(axis=0))
            if not ready.any():
                self._deciders = Deciders(_first_seat(waiting), np.arange(self.count))
                return rewards, ended
            if self._bots:
                note_kinds(self._habits, games, ready, chosen_kinds(games, self._choices))
            rounds.advance(games, ready, self._choices)
            self._choices = np.where(ready, np.int16(_NOT_CHOSEN), self._choices)
            over = np.flatnonzero(games.phase == OVER)
            if len(over):
                rewards[over] = 2 * games.take(over).points().T - 1
                ended[over] = True
                self._habits[..., over] = 0
                games.put(over, self._new_games(len(over)))

    def _choose_for_the_others(self, games: Games) -> Array:
        """Chooses for the bots, and for seats without a real choice. It returns who is left, by seat and game."""
        deciding = games.deciding()
        self._choices = np.where(deciding & (self._choices == _NOT_CHOSEN), only_choices(games), self._choices)
        waiting: Array = deciding & (self._choices == _NOT_CHOSEN)
        for seat, bot in self._bots.items():
            numbers = np.flatnonzero(waiting[seat])
            if len(numbers):
                deciders = Deciders(np.full(len(numbers), seat), numbers)
                self._choices[deciders] = bot.choose(games, self._habits, deciders, self._rng)
            waiting[seat] = False
        return waiting

    def _new_games(self, count: int) -> Games:
        if self._taken_from_stock + count > self._stock.count:
            self._stock = self._dealer(max(count, _STOCK), self._rng)
            self._taken_from_stock = 0
        self._taken_from_stock += count
        return self._stock.take(np.arange(self._taken_from_stock - count, self._taken_from_stock))

    def _observe(self, games: Games) -> Observation:
        self._options = options_of(games, self._deciders)
        return {
            "observation": observations(games, self._deciders.seat),
            "action_mask": action_masks(self._options),
            "seat": self._deciders.seat.copy(),
        }


def _first_seat(by_seat_and_game: Array) -> Array:
    """Does what `argmax(axis=0)` does, but several times faster."""
    first = np.zeros(by_seat_and_game.shape[1], np.intp)
    for seat in reversed(range(len(by_seat_and_game))):
        first = np.where(by_seat_and_game[seat], seat, first)
    return first
