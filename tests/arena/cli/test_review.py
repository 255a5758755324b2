"""`arena replay --review`, and the commands that it prints."""

import json
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from arena.base.errors import WrongCall
from arena.cli.main import arena as root
from tests.support import ROOT, arena
from tests.support.records import FirstIsBest, played_at_random, use_judge, write_replays
from tests.support.terminal import in_terminal


@pytest.fixture
def file(tmp_path, monkeypatch):
    use_judge(monkeypatch, FirstIsBest)
    return write_replays(tmp_path / "lost game.jsonl", [played_at_random(["mine", "rival"], "review", note="a plan")])


def run(*words):
    return CliRunner().invoke(root, list(map(str, words)), catch_exceptions=False)


def first_command_in(text):
    return shlex.split(re.search(r"arena (replay .*)", text)[1])


def test_the_review_tells_a_mistake_and_its_command_shows_that_moment(file):
    text = run("replay", file, "--review", "--seat", "rival").stdout
    [seat] = json.loads(run("replay", file, "--review", "--seat", 1, "--json").stdout)["seats"]
    worst = seat["mistakes"][0]
    assert f"10 points: it {worst['kind']}." in text
    assert f"It chose: {worst['action_words']}, for a chance of 50%" in text
    assert f"Better:   {worst['better_words']}, for a chance of 60%" in text
    assert re.search(rf"\n  {worst['moment']} +60% █+ +mistake 1", text)
    assert "Its note: a plan" in text
    shown = run(*first_command_in(text)).stdout
    assert f"At step {worst['step']}, rival (seat 1) decides" in shown
    assert f"Chosen: {worst['action']}" in shown


@pytest.mark.slow
def test_the_viewer_opens_at_that_step_as_that_seat_saw_it(file):
    with in_terminal("replay", file, "--step", 12, "--seat", "rival", columns=120) as terminal:
        terminal.wait_for("step 12 of")
        terminal.wait_for("as rival saw it")


def test_options_that_would_be_ignored_are_refused(file):
    for flags in (["--json"], ["--review", "--trace"], ["--review", "--step", 1], ["--verify", "--seat", 0]):
        assert run("replay", file, *flags).exit_code == 2
    with pytest.raises(WrongCall, match=r"no step 999\. Give a --step from 0 to \d+"):
        run("replay", file, "--step", 999)


@pytest.mark.slow
def test_a_game_from_another_package_is_traced_reviewed_and_reported(tmp_path, monkeypatch):
    packages = shutil.copytree(ROOT / "tests/third_game", tmp_path / "packages")
    (packages / "outside-1.dist-info").mkdir()
    (packages / "outside-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: outside\nVersion: 1\n")
    (packages / "outside-1.dist-info/entry_points.txt").write_text("[honey_arena.games]\nescape = escape:Escape\n")
    monkeypatch.setenv("PYTHONPATH", str(packages))
    monkeypatch.chdir(tmp_path)
    played = arena("match", "--game", "escape", "random", "-n", 2, "--seed", 2, "--replay", "digs").stdout
    assert played.endswith("To see why a bot loses: arena report digs\n")
    assert len(json.loads(arena("replay", "digs", "--trace").stdout.splitlines()[0])["steps"]) == 3
    reported = arena("report", "digs", "-j", 2).stdout
    assert re.search(r"1\. It chose `rest` where `(left|right)` was better", reported)
