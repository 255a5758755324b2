"""A package whose game cannot be used gets a clear error, and leaves the other games alone."""

import re

import pytest

from tests.support import ROOT, arena
from tests.support.terminal import in_terminal

# By the name of the game and its module: the module's text, and what the error must say.
BROKEN = {
    "absent": (None, "No module named 'absent'"),
    "needy": ("import no_such_library", "No module named 'no_such_library'"),
    "garbled": ("def (", "SyntaxError"),
    "quitter": ("raise SystemExit(0)", "SystemExit"),
    "empty": ("", "has no attribute 'TheGame'"),
    "number": ("TheGame = 3", "is not a subclass of Game"),
    "sketch": ("from honey_arena.rules import Game\nclass TheGame(Game): pass", "lacks card_actions, deal"),
    "untitled": ("from auction import Auction\nclass TheGame(Auction): title = ''", "lacks title"),
    "misnamed": ("from auction import Auction\nclass TheGame(Auction): name = 'other'", "registered as 'other'"),
}
LOOKLESS = "from auction import Auction\nclass TheGame(Auction): name = 'lookless'; look = 'no_such_look:Look'"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    modules = {name: text for name, (text, _) in BROKEN.items()} | {"lookless": LOOKLESS}
    for name, text in modules.items():
        if text is not None:
            (tmp_path / f"{name}.py").write_text(text)
    metadata = tmp_path / "games-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    points = ["[honey_arena.games]", "auction = auction:Auction", *(f"{name} = {name}:TheGame" for name in modules)]
    (metadata / "entry_points.txt").write_text("\n".join(points))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT / 'tests/third_game'}")


@pytest.mark.parametrize("name", BROKEN)
def test_naming_it_says_what_is_wrong(name):
    complaint = " ".join(arena("match", "--game", name, "random", "random", status=2).stderr.split())
    assert re.search(f"the game '{name}' is installed, but {name}:TheGame .*{BROKEN[name][1]}.*reinstall", complaint)


@pytest.mark.slow
def test_the_other_games_play_and_are_offered():
    assert "Auction" in arena("match", "--game", "auction", "random", "random").stdout
    assert "honey, siege, auction" in arena("match", "--game", "zzz", "random", "random", status=2).stderr
    with in_terminal("play") as terminal:
        terminal.wait_for("Proper Honey")


@pytest.mark.slow
def test_a_replay_or_a_ladder_of_a_game_that_has_since_broken(tmp_path):
    arena("match", "--game", "lookless", "--replay", tmp_path / "replay", "random", "random")
    arena("ladder", "init", tmp_path / "club", "--game", "lookless", "--sandbox", "off")
    (tmp_path / "lookless.py").write_text("import no_such_library")
    complaint = arena("replay", "--verify", tmp_path / "replay", status=1).stderr
    assert ("no_such_library" in complaint, "damaged" in complaint) == (True, False)
    assert "no_such_library" in arena("ladder", "run", tmp_path / "club", "-n", 1, status=2).stderr


@pytest.mark.slow
def test_a_table_view_that_cannot_be_imported_gives_way_to_the_plain_one():
    with in_terminal("play", "--game", "lookless", "random") as terminal:
        terminal.wait_for("no_such_look")
        terminal.wait_for("2  bid 2")
