"""Checks the arguments of `rl.vector_env`, and builds the environment."""

from collections.abc import Callable, Mapping
from pathlib import Path

from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import deal
from engine.honey.game import Honey
from honey_arena._honey.batch_players import BatchPlayer, GreedyPlayer, NetworkPlayer, RandomPlayer
from honey_arena._honey.expert.bot import FIRMNESS
from honey_arena._honey.expert.network import SHIPPED_WEIGHTS, Network
from honey_arena._honey.vector_env import VectorEnv
from honey_arena._loading import check_bot_seats, load_ruleset

_BOTS: Mapping[str, Callable[[], BatchPlayer]] = {
    "random": RandomPlayer,
    "greedy": GreedyPlayer,
    "expert": lambda: NetworkPlayer(Network.load(SHIPPED_WEIGHTS), FIRMNESS),
}


def vector_env(
    count: int,
    players: int = 2,
    seed: int | None = None,
    cards: str | Path | None = None,
    bots: Mapping[int, str] | None = None,
) -> VectorEnv:
    """Makes an environment that plays `count` games of Proper Honey at once, and deals a finished one again."""
    if count < 1:
        raise ValueError(f"count must be at least 1, not {count}")
    game = load_ruleset(Honey.name, None, cards, players).load()
    assert isinstance(game, Honey)
    bots = bots or {}
    check_bot_seats(bots, players)
    for name in bots.values():
        if name not in _BOTS:
            raise ValueError(f"vector_env seats only {', '.join(_BOTS)}. Use rl.env for {name!r}.")
    table = CardTable(game.cards.values())
    seated = {seat: _BOTS[name]() for seat, name in bots.items()}
    return VectorEnv(count, lambda size, rng: deal(table, game.edition, players, size, rng), seed, seated)
