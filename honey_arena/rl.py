"""Each game as a PettingZoo environment, and a way to enter the trained policy as a bot. Needs the `rl` extra."""

from collections.abc import Callable, Mapping
from pathlib import Path

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("honey_arena.rl needs the rl extra. In the checkout: pip install '.[rl]'") from missing

from engine.catalog import DEFAULT_GAME
from engine.game import Json
from engine.honey.batch.options import ACTIONS
from honey_arena._encoding import Encoding, Observation
from honey_arena._environment import Environment
from honey_arena._general_encoding import encoding_of
from honey_arena._honey.vector_setup import vector_env
from honey_arena._loading import load_ruleset
from honey_arena._run import serve

__all__ = ["ACTIONS", "Encoding", "Observation", "actions", "env", "run_policy", "vector_env"]


def env(
    players: int = 2,
    cards: str | Path | None = None,
    render_mode: str | None = None,
    game: str = DEFAULT_GAME,
    mode: str | None = None,
    bots: Mapping[int, str] | None = None,
    bot_move_ms: int = 20,
) -> "AECEnv[str, Observation, int]":
    """Makes a PettingZoo environment.

    Seats that choose at once do so in turn, and see no choice until all have chosen. `bots` gives some seats to bots.
    """
    ruleset = load_ruleset(game, mode, cards, players)
    return OrderEnforcingWrapper(Environment(ruleset, players, render_mode, bots or {}, bot_move_ms))


def actions(game: str = DEFAULT_GAME, cards: str | Path | None = None) -> tuple[str, ...]:
    """Returns the name of the action that each number stands for."""
    loaded = load_ruleset(game, None, cards, None).load()
    return encoding_of(loaded.name, loaded.rules, loaded.mode).actions


def run_policy(policy: Callable[[Observation], int]) -> None:
    """Speaks the bot protocol. `policy` gets the same observations as in the environment."""

    def start_match(start: Json) -> Callable[[Json], str]:
        encoding = encoding_of(start["game"], start["rules"], start.get("mode"))

        def answer(act: Json) -> str:
            observation = encoding.observe(act["view"], start["seat"], act["decision"], act["legal"])
            return encoding.action_at(policy(observation), act["legal"])

        return answer

    serve(start_match)
