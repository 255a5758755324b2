"""A ladder's folder that has been on another system plays on, and its snapshots stay as they were."""

import pytest

from arena.competition.ladders.folder import Ladder
from arena.programs.contents import BUILT_ON, content_hash
from tests.support import UNRULY, arena, make_ladder, stated_faults


def ladder_with(tmp_path, manifest):
    bot = tmp_path / "bot"
    bot.mkdir()
    (bot / "bot.toml").write_text(manifest)
    (bot / "source.py").write_text(UNRULY.read_text())
    club = make_ladder(tmp_path / "club", [("built", str(bot)), "random"], "--players", 2)
    [snapshot] = club.glob("bots/built-*")
    return club, snapshot


@pytest.mark.slow
def test_a_bot_that_another_system_built_is_built_again_elsewhere(tmp_path):
    club, snapshot = ladder_with(tmp_path, 'build = "cp source.py made.py"\nrun = "{python} made.py polite"')
    (snapshot / "made.py").write_text("raise SystemExit('made for Windows')")
    assert "made for Windows" in arena("ladder", "run", club, "-n", 1, "--json").stdout
    (snapshot / BUILT_ON).write_text("Windows")
    before = content_hash(snapshot)
    assert stated_faults(arena("ladder", "run", club, "-n", 1, "--json").stdout) == [None, None]
    assert content_hash(snapshot) == before


def test_a_program_that_has_lost_its_right_to_run_gets_it_back_in_a_copy(tmp_path):
    club, snapshot = ladder_with(tmp_path, 'build = "cp /bin/true bot"\nrun = "./bot"')
    with Ladder(club) as ladder:
        assert ladder.program("built", snapshot.name).folder == str(snapshot)
        (snapshot / "bot").chmod(0o644)
        copy = ladder.program("built", snapshot.name).folder
    assert copy != str(snapshot)
    assert (tmp_path / copy / "bot").stat().st_mode & 0o100


def test_a_build_cannot_claim_to_be_another_systems(tmp_path):
    _, snapshot = ladder_with(tmp_path, f'build = "echo Windows > {BUILT_ON}"\nrun = "{{python}} source.py polite"')
    assert not (snapshot / BUILT_ON).exists()
