"""Each game as a PettingZoo environment, and a way to enter the trained policy as a bot. Needs the `rl` extra."""

from collections.abc import Callable
from pathlib import Path

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("honey_arena.rl needs the rl extra. In the checkout: pip install '.[rl]'") from missing

from engine.game import Json
from honey_arena._encoding import Observation, encoding_of
from honey_arena._environment import Environment, load_game
from honey_arena._honey.observations import ACTIONS
from honey_arena._run import serve

__all__ = ["ACTIONS", "Observation", "actions", "env", "run_policy"]


def env(
    players: int = 2,
    cards: str | Path | None = None,
    render_mode: str | None = None,
    game: str = "honey",
    mode: str | None = None,
) -> "AECEnv[str, Observation, int]":
    """An agent-environment cycle. Seats that choose at once do so in turn, and see no choice until all have chosen."""
    return OrderEnforcingWrapper(Environment(load_game(game, mode, cards, players), players, render_mode))


def actions(game: str = "honey", cards: str | Path | None = None) -> tuple[str, ...]:
    """What each action's number stands for."""
    loaded = load_game(game, None, cards, None)
    return encoding_of(loaded.name, loaded.rules).actions


def run_policy(policy: Callable[[Observation], int]) -> None:
    """Speak the bot protocol. `policy` gets the same observations as in the environment."""

    def sit(start: Json) -> Callable[[Json], str]:
        code = encoding_of(start["game"], start["rules"])
        return lambda act: code.actions[policy(code.observe(act["view"], start["seat"], act["decision"], act["legal"]))]

    serve(sit)
