"""Loads a game and its card file for a Python caller. A bot that only answers requests never imports this."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from arena.base.errors import ArenaError
from arena.model.match import fresh_seed
from arena.model.ruleset import Ruleset, choose_ruleset
from engine.game import State


def load_ruleset(name: str, mode: str | None, cards: str | Path | None, players: int | None) -> Ruleset:
    """Reports a mistake as the ValueError that a Python caller expects."""
    try:
        ruleset = choose_ruleset(name, mode, Path(cards) if cards else None, players)
    except ArenaError as error:
        raise ValueError(str(error)) from None
    sizes = ruleset.load().table_sizes
    if players is not None and players not in sizes:
        raise ValueError(f"players must be {sizes[0]} to {sizes[-1]}, not {players}")
    return ruleset


def deal_state(name: str, mode: str | None, cards: str | Path | None, players: int, seed: str | int | None) -> State:
    """Deals as `arena match --seed` does. The shipped cards are read only once, since a caller may deal very often."""
    ruleset = load_ruleset(name, mode, cards, players) if cards else _shipped_ruleset(name, mode, players)
    return ruleset.load().deal(players, fresh_seed() if seed is None else str(seed))


@cache
def _shipped_ruleset(name: str, mode: str | None, players: int) -> Ruleset:
    return load_ruleset(name, mode, None, players)


def check_bot_seats(seats: Collection[int], players: int) -> None:
    """Raises unless the seats exist, and at least one is left for the learner."""
    for seat in seats:
        if seat not in range(players):
            raise ValueError(f"bots names the seat {seat!r}, but the seats are 0 to {players - 1}")
    if len(seats) == players:
        raise ValueError("bots fills every seat. Leave one for your agent.")
