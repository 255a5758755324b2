import hashlib

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from arena.formats.replay import read_replays
from arena.model.playback import Playback
from honey_arena import rl
from honey_arena._general_encoding import encoding_of
from tests.support import STORED, arena, json_lines

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_pettingzoos_own_tests(players):
    api_test(rl.env(players), num_cycles=300)
    seed_test(lambda: rl.env(players))


def first_legal(game, which=0):
    return np.flatnonzero(game.last()[0]["action_mask"])[which]


def test_a_choice_is_hidden_until_the_reveal():
    def seen_by_the_second_seat(which):
        game = rl.env(3)
        game.reset(seed=1)
        while not rl.ACTIONS[first_legal(game)].startswith("play"):
            game.step(first_legal(game))
        game.step(first_legal(game, which))
        return game.agent_selection, game.last()[0]["observation"].tolist()

    assert seen_by_the_second_seat(0) == seen_by_the_second_seat(-1)


def test_rewards_follow_the_ranks_and_each_reset_deals_anew():
    game, endings = rl.env(3, render_mode="ansi"), []
    for seed in (1, None, 1):
        game.reset(seed=seed)
        story, rewards = "", {}
        for turn, _ in enumerate(game.agent_iter()):
            _, reward, over, _, info = game.last()
            if over:
                rewards[info["rank"]] = reward
            game.step(None if over else first_legal(game, turn % 2))
            story += game.render()
        assert rewards == {1: 1, 2: 0, 3: -1}
        endings.append(story)
    assert endings[0] == endings[2] != endings[1]


def test_an_action_outside_the_mask_is_refused():
    game = rl.env()
    game.reset(seed=1)
    with pytest.raises(ValueError, match="action_mask"):
        game.step(0)


def test_the_observations_layout_never_changes():
    _, record = next(read_replays(STORED / "replays-v1.jsonl"))
    playback, digest = Playback.of(record), hashlib.sha256(" ".join(rl.ACTIONS).encode())
    for _ in playback.steps(record.moves):
        for array in encoding_of("honey", {}).observe(playback.state.view(1), 1, "draw", ["draw:honey"]).values():
            digest.update(array.tobytes())
    assert digest.hexdigest()[:16] == "f07a9ecde7ce463b"


@pytest.mark.parametrize("players", [1, 2, 6])
def test_pettingzoos_own_tests_on_the_siege(players):
    api_test(rl.env(players, game="siege"), num_cycles=300)
    seed_test(lambda: rl.env(players, game="siege"))


@pytest.mark.slow
def test_the_sieges_layout_never_changes_and_a_policy_plays_it(tmp_path):
    record = [record for _, record in read_replays(STORED / "siege-replays-v1.jsonl")][-1]
    playback = Playback.of(record)
    code = encoding_of("siege", playback.game.rules)
    digest = hashlib.sha256(" ".join(code.actions).encode())
    for _ in playback.steps(record.moves):
        digest.update(code.observe(playback.state.view(1), 1, "play", ["done"])["observation"].tobytes())
    assert digest.hexdigest()[:16] == "946550b1ffb289d1"
    (tmp_path / "policy.py").write_text(
        "from honey_arena import rl; rl.run_policy(lambda it: it['action_mask'].argmax())"
    )
    [result] = json_lines(arena("match", "--game", "siege", "--json", tmp_path / "policy.py", "greedy").stdout)
    assert [seat["fault"] for seat in result["seats"]] == [None, None]
