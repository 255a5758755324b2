"""Proper Honey as a PettingZoo environment, and a way to enter the trained policy as a bot. Needs the `rl` extra."""

from collections.abc import Callable
from pathlib import Path

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("honey_arena.rl needs the rl extra. In the checkout: pip install '.[rl]'") from missing

from honey_arena._environment import HoneyEnv
from honey_arena._observations import ACTIONS, Observation, observe
from honey_arena._run import run

__all__ = ["ACTIONS", "Observation", "env", "run_policy"]


def env(
    players: int = 2, cards: str | Path | None = None, render_mode: str | None = None
) -> "AECEnv[str, Observation, int]":
    """An agent-environment cycle. Seats choose a card in turn, and see no choice until all have chosen."""
    return OrderEnforcingWrapper(HoneyEnv(players, Path(cards) if cards else None, render_mode))


def run_policy(policy: Callable[[Observation], int]) -> None:
    """Speak the bot protocol. `policy` gets the same observations as in the environment."""
    run(lambda asked: ACTIONS[policy(observe(asked.view, asked.seat, asked.decision, asked.legal))])
