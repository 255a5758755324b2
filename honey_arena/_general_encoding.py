"""The encoding of a game that brings none of its own. Trained policies depend on its layout, so it never changes."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.catalog import find_game, find_mode, load_class
from engine.game import Game, Json
from honey_arena._encoding import Encoding, Observation

_SLOTS = 1024
_OTHER_ACTIONS = tuple(f"other:{position}" for position in range(200))
# A slot whose facts add up to this much holds 0.5. Small counts stay far apart, and no total reaches 1.
_HALF_FULL = 4


class _Fact(NamedTuple):
    """One thing that a view says, such as `view.points.0` with the amount 7, or `view.hand=ace` with the amount 1."""

    name: str
    amount: float


class GeneralEncoding(Encoding):
    """Gives each card action a fixed number, and numbers the other legal actions by their order at each decision."""

    def __init__(self, game: Game) -> None:
        self._card_actions = game.card_actions()
        super().__init__([*self._card_actions, *_OTHER_ACTIONS])

    def numbers(self, view: Json, seat: int, decision: str | None) -> list[float]:
        """Adds each fact to the slot that its name hashes to, since the shape of the game's views is unknown."""
        facts = [_Fact(f"seat={seat}", 1), _Fact(f"decision={decision}", 1), *_facts_in("view", view)]
        totals = [0.0] * _SLOTS
        for fact in facts:
            slot = zlib.crc32(fact.name.encode()) % _SLOTS
            totals[slot] += fact.amount
        return [total / (total + _HALF_FULL) for total in totals]

    def observe(self, view: Json, seat: int, decision: str | None, legal: Sequence[str]) -> Observation:
        others = self._other_actions(legal)
        listed = [action for action in legal if action in self._card_actions]
        # A policy could not tell otherwise what `other:0` means at this decision.
        view_with_actions = {**view, **others}
        return super().observe(view_with_actions, seat, decision, [*listed, *others])

    def action_at(self, index: int, legal: Sequence[str]) -> str:
        name = self.actions[index]
        return self._other_actions(legal).get(name, name)

    def _other_actions(self, legal: Sequence[str]) -> dict[str, str]:
        """Maps `other:0`, `other:1` and so on to the legal actions that play no card."""
        others = [action for action in legal if action not in self._card_actions]
        return dict(zip(_OTHER_ACTIONS, others, strict=False))


def _facts_in(path: str, value: object) -> Iterator[_Fact]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _facts_in(f"{path}.{key}", item)
    elif isinstance(value, list | tuple):
        for position, item in enumerate(value):
            yield from _facts_in(f"{path}.{position}", item)
            # In a list such as a hand, what is there matters more than where it is.
            if isinstance(item, str | int):
                yield _Fact(f"{path}={item}", 1)
    elif isinstance(value, int | float):
        sign = "-" if value < 0 else ""
        yield _Fact(path + sign, abs(value))
    elif value is not None:
        yield _Fact(f"{path}={value}", 1)


def encoding_of(name: str, rules: Json, mode: str | None = None) -> Encoding:
    """Returns the game's own encoding, or the general one if it has none."""
    game = find_game(name)
    if not game.rl_encoding:
        return GeneralEncoding(game.from_rules(rules, find_mode(game, mode)))
    own_class = load_class(name, game.rl_encoding, Encoding)  # type: ignore[type-abstract]
    # A subclass takes the rules, where `Encoding` itself takes the actions.
    return own_class(rules)  # type: ignore[arg-type]
