"""What the forward model of every game can do."""

from collections.abc import Mapping, Sequence
from typing import Generic, Self, TypeVar

from engine.game import State

S = TypeVar("S", bound=State)


class Playable(Generic[S]):
    """A guessed game that a bot can play on, by the referee's own rules."""

    def __init__(self, state: S) -> None:
        self._state = state

    def legal(self) -> dict[int, Sequence[str]]:
        """Returns the actions of each seat that must decide now, even if it has only one. It is empty at the end."""
        return {seat: decision.legal[:] for seat, decision in self._state.decisions().items()}

    def apply(self, actions: Mapping[int, str]) -> None:
        """Takes one action for each seat in `legal()`. Anything else raises ValueError and changes nothing."""
        self._state.apply(actions)

    def copy(self) -> Self:
        return type(self)(self._state.copy())

    def ranks(self) -> list[int]:
        """Returns each seat's place, as things stand."""
        return self._state.result().ranks
