import os
import re
import subprocess

import pytest

from arena.base.errors import WrongCall
from arena.programs.manifest import Manifest, read_manifest
from arena.workshop.kits import LANGUAGES
from engine.catalog import OUR_GAMES
from tests.support import arena, json_lines, make_ladder, needs


def series(bot, game):
    done = arena("match", "--game", game, "--json", "--seed", "kits", "-n", 5, "--rotate", bot, "random", "greedy")
    return [[(seat["score"], seat["fault"]) for seat in result["seats"]] for result in json_lines(done.stdout)]


@pytest.mark.parametrize("game", OUR_GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kit_builds_cleanly_conforms_and_plays_the_same_game(tmp_path, language, game):
    source, tool = LANGUAGES[language]
    needs(tool or "python3")
    folder = tmp_path / "мой [бот]" if language != "java" else tmp_path / "my [bot]"
    assert source in arena("new", folder, "--language", language, "--game", game).stdout
    assert "choose" in (folder / source).read_text()
    report = arena("check", "--game", game, folder).stdout
    assert {line.split()[0] for line in report.splitlines()[:-2]} == {"ok"}
    arena("new", tmp_path / "reference", "--game", game)
    for played in OUR_GAMES:
        assert series(folder, played) == series(tmp_path / "reference", played)
    make_ladder(tmp_path / "ladder", [("kit", str(folder)), "random"])
    assert '"fault":{' not in arena("ladder", "run", tmp_path / "ladder", "-n", 2, "--json").stdout


def test_a_build_is_cached_by_content_and_a_failed_one_shows_the_compilers_words(tmp_path):
    needs("c++")
    arena("new", tmp_path, "--language", "CPP")
    source = tmp_path / "bot.cpp"

    def builds():
        return "Building" in arena("match", tmp_path, "random").stderr

    assert (builds(), builds()) == (True, False)
    os.utime(source, (0, 0))
    assert not builds()
    (tmp_path / "bot").unlink()
    assert builds()
    source.write_text(source.read_text().replace("match.seat", "match.saet"))
    for _ in range(2):
        assert re.search(r"bot.cpp:\d+:\d+: error: .*saet", arena("match", tmp_path, "random", status=1).stderr)


def test_new_never_overwrites(tmp_path):
    (tmp_path / "bot.py").write_text("my life's work")
    assert "not empty" in arena("new", tmp_path, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my life's work"]


@pytest.mark.parametrize(
    ("content", "manifest"),
    [
        (b'run = "python3 bot.py"', Manifest(("python3", "bot.py"))),
        ('\r\nRUN = "a \'b c\'"\r\nGames = "Honey"'.encode("utf-16"), Manifest(("a", "b c"), games=("honey",))),
        (b'run = ["a", "b c"]\nname = " x "\nbuild = ""', Manifest(("a", "b c"), "x")),
        (b"run = \"a 'x;y'\"", Manifest(("a", "x;y"))),
        (b'run = "a && b"', Manifest(("/bin/sh", "-c", "a && b", "sh", "{python}"))),
    ],
)
def test_bot_toml_as_people_save_it(tmp_path, content, manifest):
    (tmp_path / "bot.toml").write_bytes(content)
    assert read_manifest(tmp_path) == manifest


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('rnu = "x"', "unknown key 'rnu'. Did you mean 'run'"),
        ('run = "x"\nbiuld = "y"', "Did you mean 'build'"),
        ('run = "x"\ngame = "honey"', "Did you mean 'games'"),
        ("", "run: missing"),
        ("run = python3 bot.py", "line 1.*quotes"),
        ("run = “python3 bot.py”", "straight"),
        ("run = 3", "expected a command"),
        ('run = "x\\u0000"', "zero byte"),
        ('run = "x"\nname = ""', "name: "),
        ('run = "x"\ngames = 1', "games: "),
        ('version = 2\nrun = "x"', "Upgrade"),
    ],
)
def test_a_mistake_in_bot_toml_is_named(tmp_path, content, message):
    (tmp_path / "bot.toml").write_text(content)
    with pytest.raises(WrongCall, match=f"bot.toml.*{message}"):
        read_manifest(tmp_path)


@pytest.mark.parametrize(
    ("words", "offered"),
    [("arena du", "duel"), ("arena match gre", "greedy"), ("arena check my", "my-bot"), ("arena new x -l ru", "rust")],
)
def test_completion_in_a_real_bash(tmp_path, words, offered):
    (tmp_path / "my-bot").mkdir()
    script = f"""eval "$(_ARENA_COMPLETE=bash_source arena)"
        COMP_WORDS=({words}); COMP_CWORD={words.count(" ")}; _arena_completion arena; echo "${{COMPREPLY[@]}}" """
    assert subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True).stdout == f"{offered}\n"


def test_a_killed_new_is_run_again_but_an_edited_kit_is_left_alone(tmp_path):
    arena("new", tmp_path / "mine", "--language", "rust")
    source = tmp_path / "mine/src/main.rs"
    whole = source.read_text()
    source.write_text(whole[:20])
    (tmp_path / "mine/bot.toml").unlink()
    arena("new", tmp_path / "mine", "--language", "rust")
    assert (source.read_text(), (tmp_path / "mine/bot.toml").exists()) == (whole, True)
    source.write_text("// My own.")
    assert "not empty" in arena("new", tmp_path / "mine", "--language", "rust", status=2).stderr
