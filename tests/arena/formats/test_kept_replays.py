"""No replay takes the place of another."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from arena.formats.kept_replays import ReplayFolder, state_folder
from arena.formats.replay import read_replays
from tests.support import STORED, arena

FIRST = next(read_replays(STORED / "replays-v1.jsonl"))[1]


def test_two_games_of_one_deal_get_a_file_each_and_the_same_game_only_one():
    folder = ReplayFolder("test")
    other = replace(FIRST, decisions=0)
    paths = [folder.keep(record) for record in (FIRST, other, FIRST)]
    assert [path.name for path in paths] == [f"{FIRST.match}{end}.jsonl" for end in ("", "-2", "")]
    assert [folder.find(FIRST), folder.find(other)] == paths[:2]
    assert len(os.listdir(state_folder("test"))) == 2


@pytest.mark.parametrize(("most_files", "most_bytes", "left"), [(3, 10**9, 3), (9, 1, 1)])
def test_a_bounded_folder_drops_its_oldest_and_never_its_newest(most_files, most_bytes, left):
    folder = ReplayFolder("test", most_files, most_bytes)
    for number in range(6):
        os.utime(folder.keep(replace(FIRST, match=str(number))), (number, number))
    assert sorted(int(path.stem) for path in state_folder("test").iterdir()) == list(range(6 - left, 6))


@pytest.mark.parametrize(
    "words", [["match", "greedy", "random", "--replay"], ["replay", STORED / "replays-v1.jsonl", "--save"]]
)
def test_what_a_named_file_held_is_kept(tmp_path, words):
    (tmp_path / "last").write_text("an older replay")
    said = arena(*words, tmp_path / "last").stderr
    assert Path(said.partition("kept for a while as ")[2].strip()).read_text() == "an older replay"
    assert len(list(read_replays(tmp_path / "last"))) == 1
