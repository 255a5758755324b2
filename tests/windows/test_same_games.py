"""A seed gives the same game everywhere, and a replay moves between systems."""

import json
from pathlib import Path

import pytest

from tests.windows.machines import PATIENT, ROOT, faults, read_replays
from tests.windows.programs import train


def without_times(replay):
    moves = [(move["seat"], move["action"]) for move in replay["moves"]]
    scores = [(seat["rank"], seat["score"]) for seat in replay["seats"]]
    return replay["seed"], moves, scores, replay["outcome"]


@pytest.mark.with_linux
@pytest.mark.parametrize("game", ["honey", "siege"])
def test_a_seed_gives_the_same_games_as_on_linux_and_each_side_verifies_the_others(laptop, linux, game):
    series = ["match", "--game", game, "--seed", "мёд", "-n", 3, "-j", 1, *PATIENT, "greedy", "random"]
    laptop.arena(*series, "--replay", "laptop.jsonl")
    linux.arena(*series, "--replay", "linux.jsonl")
    ours = read_replays("laptop.jsonl")
    assert len(ours) == 3
    assert faults(ours) == {None}
    assert list(map(without_times, ours)) == list(map(without_times, read_replays("linux.jsonl")))
    assert b"\r" not in Path("laptop.jsonl").read_bytes()
    laptop.arena("replay", "--verify", "linux.jsonl")
    linux.arena("replay", "--verify", "laptop.jsonl")


@pytest.mark.native_only
def test_replays_that_linux_once_wrote_hold_here(laptop):
    """This stands in for the test above where there is no Linux at hand."""
    stored = [ROOT / "tests/stored" / name for name in ("replays-v1.jsonl", "siege-replays-v1.jsonl")]
    Path("stored.jsonl").write_bytes(b"".join(path.read_bytes() for path in stored))
    said = laptop.arena("replay", "--verify", "stored.jsonl").stdout
    assert str(len(read_replays("stored.jsonl"))) in said


def test_the_rl_environment_shows_its_agents_the_same_as_the_python_of_the_tests(laptop):
    played = json.loads(laptop.python("train.py", "honey", "siege"))
    assert [len(game["rewards"]) for game in played.values()] == [3, 3]
    assert played == {game: train.play(game) for game in ("honey", "siege")}
