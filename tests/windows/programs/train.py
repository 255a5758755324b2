"""Plays one game in `rl.env` with the first legal actions, and prints what the agents saw and won, as JSON."""

import hashlib
import json
import sys

from honey_arena import rl


def play(game):
    environment = rl.env(players=3, game=game)
    environment.reset(seed=7)
    seen = hashlib.sha256()
    rewards = {}
    for agent in environment.agent_iter():
        observation, reward, is_over, _, _ = environment.last()
        seen.update(observation["observation"].tobytes())
        if is_over:
            rewards[agent] = float(reward)
        environment.step(None if is_over else int(observation["action_mask"].argmax()))
    return {"seen": seen.hexdigest(), "rewards": rewards}


if __name__ == "__main__":
    print(json.dumps({game: play(game) for game in sys.argv[1:]}))
