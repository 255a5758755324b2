"""How a game's views and actions become numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.game import Json

Observation = dict[str, NDArray[Any]]


class Encoding(ABC):
    """Numbers a game's actions, and turns a seat's view into numbers.

    A game's own subclass takes the game's `rules`, and passes every action that can ever be legal to this `__init__`.
    """

    def __init__(self, actions: Sequence[str]) -> None:
        self.actions = tuple(actions)
        self._index = {action: index for index, action in enumerate(self.actions)}

    @abstractmethod
    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        """Returns numbers from 0 to 1, and always equally many. `decision` is None if the seat has none to make."""

    def observe(self, view: Json, seat: int, decision: str | None, legal: Sequence[str]) -> Observation:
        """Returns what a policy gets: the numbers, and a mask with a 1 for each legal action."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._index[action] for action in legal]] = 1
        numbers = np.array(self.numbers(view, seat, decision), np.float32)
        return {"observation": numbers.clip(0, 1), "action_mask": mask}

    def action_at(self, index: int, legal: Sequence[str]) -> str:
        """Returns the action that a policy's number stands for at a decision with these legal actions."""
        return self.actions[index]
