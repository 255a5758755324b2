"""A game in a package of its own, built and found through its entry point, works with every tool."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, arena, eventually
from tests.support.terminal import in_terminal

GAME = ("--game", "auction")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    assert "no game 'auction'" in arena("match", *GAME, "random", "random", status=2).stderr
    source = shutil.copytree(ROOT / "tests/third_game", tmp_path / "source")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True, capture_output=True
    )
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "packages")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))


@pytest.mark.slow
@pytest.mark.usefixtures("installed")
def test_a_third_game(tmp_path):
    check = """from auction import Auction; from honey_arena.rules import check_random_play
check_random_play(Auction({"prizes": [1, 2, 3, 4]}, "standard"), 3, "seed")"""
    subprocess.run([sys.executable, "-c", check], check=True)
    assert "conforms" in arena("check", *GAME, "random").stdout
    assert "the last prize" in arena("cards", *GAME, "--bot", "random", "-n", 5).stdout
    arena("ladder", "init", club := tmp_path / "club", "--sandbox", "off", *GAME)
    for name in "ab":
        arena("ladder", "add", club, "random", "--name", name)
    arena("ladder", "run", club, "-n", 6, "-j", 2)
    assert "Verified 6" in arena("replay", club, "--verify").stdout
    arena("ladder", "publish", club, tmp_path / "site")
    with in_terminal("watch", club) as terminal:
        terminal.wait_for("bidding for")
    with in_terminal("play", *GAME, "random") as terminal:
        terminal.wait_for("2  bid 2")
        eventually(lambda: terminal.press("1\r") or "Game over" in terminal.text(), seconds=60)
        terminal.press("v")
        terminal.wait_for("Replay · step 0")
