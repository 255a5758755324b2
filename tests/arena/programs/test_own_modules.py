"""A bot may give its own modules the names of the packages that the kit is built on."""

import subprocess
import sys

import pytest

from tests.support import arena, json_lines, needs
from tests.support.making import note_of, write

NAMES = ("engine", "arena", "ladder", "bots")
KIT = "from honey_arena.honey import run"
# The kit has modules of this name too, such as engine.game.
FORMS = {
    "module": ({"{}.py": "WORD = 'mine'"}, "import {0}; words.append({0}.WORD)"),
    "package": ({"{}/__init__.py": "", "{}/game.py": "WORD = 'mine'"}, "from {}.game import WORD; words.append(WORD)"),
    "bare folder": ({"{}/game.py": "WORD = 'mine'"}, "from {}.game import WORD; words.append(WORD)"),
}


def with_own_modules(folder, form, names=NAMES):
    """Returns the lines that import them."""
    files, line = FORMS[form]
    write(folder, {path.format(name): text for name in names for path, text in files.items()})
    return "\n".join(line.format(name) for name in names)


@pytest.mark.parametrize("sandbox", [False, True])
@pytest.mark.parametrize("kit_first", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_the_bot_gets_its_modules_and_the_kit_ours(tmp_path, form, kit_first, sandbox):
    needs("bwrap")
    own = with_own_modules(tmp_path / "src", form)
    imports = f"{KIT}\n{own}" if kit_first else f"{own}\n{KIT}"
    code = f"words = []\n{imports}\nrun(lambda request: (request.legal[0], ' '.join(words)))"
    write(tmp_path, {"bot.toml": 'run = "{python} src/bot.py"', "src/bot.py": code})
    assert note_of(tmp_path, sandbox) == "mine mine mine mine"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["honey", "siege"])
def test_the_starter_bot_of_each_game_plays_beside_them(tmp_path, game):
    arena("new", tmp_path, "--game", game)
    with_own_modules(tmp_path, "package")
    [result] = json_lines(arena("match", "--json", "--game", game, tmp_path, "random").stdout)
    assert [seat["fault"] for seat in result["seats"]] == [None, None]


@pytest.mark.parametrize("names", [NAMES, ["ladder"]])
def test_a_training_script_beside_them_gets_its_environment(tmp_path, names):
    own = with_own_modules(tmp_path, "module", names)
    code = f"words = []\nfrom honey_arena import rl\nrl.env().reset(seed=1)\n{own}\nprint(len(words))"
    write(tmp_path, {"train.py": code})
    done = subprocess.run([sys.executable, tmp_path / "train.py"], capture_output=True, text=True)
    assert done.stdout == f"{len(names)}\n", done.stderr


def test_without_a_clash_the_kit_and_the_arena_share_their_classes(tmp_path):
    code = "import honey_arena.rules, engine.game; assert honey_arena.rules.Game is engine.game.Game"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
