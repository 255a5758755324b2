"""How a game's views and actions become numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.game import Json

Observation = dict[str, NDArray[Any]]


class Encoding(ABC):
    def __init__(self, actions: tuple[str, ...]) -> None:
        self.actions = actions
        self._index = {action: index for index, action in enumerate(actions)}

    @abstractmethod
    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        """Always as many, each from 0 to 1."""

    def observe(self, view: Json, seat: int, decision: str | None, legal: Sequence[str]) -> Observation:
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self._index[action] for action in legal]] = 1
        return {"observation": np.array(self.numbers(view, seat, decision), np.float32).clip(0, 1), "action_mask": mask}


def encoding_of(game: str, rules: Json) -> Encoding:
    encoding: Encoding = import_module(f"honey_arena._{game}.observations").GameEncoding(rules)
    return encoding
