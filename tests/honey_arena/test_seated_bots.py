import json

import numpy as np
import pytest
from pettingzoo.test import api_test

from arena.formats.replay import read_replays
from arena.model.series import points_of
from honey_arena import rl
from tests.support import arena, descendants, eventually

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")]

# It takes the action that is first in the alphabet, writes down what it is sent, and does not offer to be reused.
RECORDER = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    with open(__file__ + ".log", "a") as log:
        print(json.dumps({key: message.get(key) for key in ("type", "view", "events", "bot_seed")}), file=log)
    if "id" in message:
        print(json.dumps({"id": message["id"], "action": min(message.get("legal", [""]))}), flush=True)
"""


def play_first_legal(env):
    rewards = {}
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, _ = env.last()
        env.step(None if over else np.flatnonzero(seen["action_mask"])[0])
    return rewards


@pytest.mark.parametrize("game", ["honey", "siege"])
def test_pettingzoos_own_tests_pass_and_closing_ends_the_bots(game):
    before = descendants()
    env = rl.env(3, game=game, bots={0: "greedy", 2: "random"})
    assert env.possible_agents == ["player_1"]
    api_test(env, num_cycles=60)
    env.reset()
    assert len(descendants()) > len(before)
    env.close()
    eventually(lambda: set(descendants()) <= set(before))


def test_a_bot_is_sent_what_the_referee_would_send_it(tmp_path):
    for name in ("seated.py", "refereed.py", "rival.py"):
        (tmp_path / name).write_text(RECORDER)
    arena(
        "match",
        "-n",
        2,
        "--seed",
        7,
        "--replay",
        tmp_path / "games.jsonl",
        tmp_path / "rival.py",
        tmp_path / "refereed.py",
    )
    env = rl.env(bots={1: str(tmp_path / "seated.py")})
    for seed, placed in zip((7, None), read_replays(tmp_path / "games.jsonl"), strict=True):
        env.reset(seed=seed)
        ranks = [seat.rank for seat in placed.record.seats]
        assert play_first_legal(env) == {"player_0": 2 * points_of(0, ranks) - 1}
    env.close()

    def questions(name):
        sent = map(json.loads, (tmp_path / f"{name}.py.log").read_text().splitlines())
        return [message for message in sent if message["type"] != "end"]

    assert len(questions("seated")) > 10
    assert questions("seated") == questions("refereed")


def test_a_bots_fault_is_explained_and_the_next_game_starts_it_again(tmp_path):
    crashes_once = "import os\nif not os.path.exists(__file__ + '.ran'):\n    open(__file__ + '.ran', 'w')\n    1 / 0\n"
    (tmp_path / "shaky.py").write_text(crashes_once + RECORDER)
    env = rl.env(bots={0: str(tmp_path / "shaky.py")})
    with pytest.raises(RuntimeError, match=r"(?s)shaky in seat 0 failed.*ZeroDivisionError"):
        env.reset(seed=1)
    env.reset(seed=1)
    assert play_first_legal(env).keys() == {"player_1"}
    env.close()


def test_a_bot_that_does_not_exist_is_a_value_error():
    with pytest.raises(ValueError, match="greedy"):
        rl.env(bots={1: "gredy"})
