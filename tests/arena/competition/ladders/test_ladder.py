import json
import shutil

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.settings_file import read_settings
from arena.model.match import Limits
from arena.programs.finding import EXAMPLES
from tests.support import arena, json_lines, make_ladder, started, unpack_stored, unruly_command


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def standings(folder):
    return json.loads(arena("ladder", "standings", folder, "--json").stdout)


@pytest.mark.slow
def test_a_ladder_from_start_to_standings(tmp_path):
    folder = tmp_path / ("длинный [путь] #1? " * 6)
    arena("ladder", "init", folder, "--players", "2-3", "--move-time", "500ms", "--bank", "2", "--sandbox", "off")
    assert standings(folder) == []
    assert "has 0 bots" in arena("ladder", "run", folder, status=2).stderr
    for words in (["greedy"], ["random"], ["random", "--name", "../[red]dice"], [unruly_command("illegal")]):
        arena("ladder", "add", folder, *words)
    first = arena("ladder", "run", folder, "-n", 60, "-j", 2, "--json")
    assert first.stderr.count("forfeited match") == 1
    assert "greedy" in arena("ladder", "run", folder, "-n", 5).stdout
    export = arena("ladder", "export", folder).stdout
    assert (export.startswith(first.stdout), len(json_lines(export))) == (True, 65)
    assert {len(each["seats"]) for each in json_lines(export)} == {2, 3}
    assert standings(folder) == json.loads(arena("rate", "-", "--json", input=export).stdout)
    assert standings(folder)[-1]["bot"] == "unruly illegal"
    assert "Verified 65 matches" in arena("replay", folder, "--verify").stdout
    arena("replay", folder, "--match", json_lines(export)[3]["match"], "--save", tmp_path / "one")
    assert json.loads((tmp_path / "one").read_text())["limits"]["move_time"] == 0.5


@pytest.mark.slow
def test_snapshots_outlive_their_sources_and_move_with_the_ladder(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(EXAMPLES / "random", source / "folder")
    shutil.copy(EXAMPLES / "random" / "random_bot.py", source / "script.py")
    (source / "linked").mkdir()
    (source / "linked" / "bot.toml").write_text('run = "python3 bot.py"')
    (source / "linked" / "bot.py").symlink_to(source / "script.py")
    make_ladder(tmp_path / "ladder", [], "--players", "5")
    for number, bot in enumerate(["folder", "script.py", "linked", "python3 script.py", "python3 script.py 2>&1"]):
        arena("ladder", "add", tmp_path / "ladder", bot, "--name", number, cwd=source)
    shutil.rmtree(source)
    (tmp_path / "ladder").rename(tmp_path / "moved")
    [result] = json_lines(arena("ladder", "run", tmp_path / "moved", "-n", 1, "--json").stdout)
    assert [seat["fault"] for seat in result["seats"]] == [None] * 5


def test_a_ladder_inside_the_bots_own_folder_is_not_copied(tmp_path):
    shutil.copytree(EXAMPLES / "random", tmp_path / "mine")
    make_ladder(tmp_path / "mine" / "ladder", [("mine", str(tmp_path / "mine"))])
    assert len(list(tmp_path.rglob("ladder.toml"))) == 1


@pytest.mark.slow
def test_a_second_run_is_refused_while_add_and_standings_work(tmp_path):
    make_ladder(tmp_path)
    with started("ladder", "run", tmp_path, "--json", "--pace", "1ms") as run:
        run.stdout.readline()
        assert "already running" in arena("ladder", "run", tmp_path, "-n", 1, status=1).stderr
        arena("ladder", "add", tmp_path, "reader")
        assert any('"reader"' in run.stdout.readline() for _ in range(500))
        assert {each["bot"]: each["matches"] for each in standings(tmp_path)}["reader"] > 0


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["init", "ladder"], 2, "a ladder already"),
        (["init", "new", "--players", "1-3"], 2, "cannot seat '1-3'"),
        (["init", "new", "--players", "4-2"], 2, "cannot seat"),
        (["init", "new", "--sandbox", "maybe"], 2, "--sandbox"),
        (["add", "ladder", "nobody"], 2, "no bot 'nobody'"),
        (["add", "ladder", "human"], 2, "human"),
        (["add", "ladder", "greedy", "--name", "Random"], 2, "already has a bot named"),
        (["add", "ladder", "greedy", "--name", "a\x1b[2J"], 2, "printable"),
        (["add", "ladder", "greedy", "--name", "x" * 41], 2, "1 to 40"),
        (["add", "ladder", "unbuildable"], 1, "no semicolon"),
        (["add", "ladder", "unrunnable"], 2, "missing or not executable"),
        (["add", "ladder", "chess"], 2, "plays chess, not honey"),
        (["standings", "ladder", "--json", "--csv"], 2, "not both"),
        (["run", "nowhere"], 2, "not a ladder"),
        (["export", "chess"], 2, "not a ladder"),
    ],
)
def test_bad_input_changes_nothing(tmp_path, words, status, message):
    make_ladder(tmp_path / "ladder", ["random"])
    for name, text in {
        "unbuildable": 'run = "true"\nbuild = "echo no semicolon; false"',
        "unrunnable": 'run = "./bot"',
        "chess": 'run = "true"\ngames = ["Chess"]',
    }.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.toml").write_text(text)
    before = contents(tmp_path)
    assert message in arena("ladder", *words, status=status, cwd=tmp_path).stderr
    assert contents(tmp_path) == before


def test_settings_are_forgiving_in_form_and_exact_about_mistakes(tmp_path):
    make_ladder(tmp_path, [])
    settings = tmp_path / "ladder.toml"
    text = settings.read_text()
    settings.write_bytes('\ufeffGame = "Honey"\r\nplayers = [2, 4]\r\nmove-time = 0.2\r\nsandbox = false'.encode())
    with Ladder(tmp_path) as ladder:
        assert (ladder.settings.players, ladder.settings.limits) == ((2, 4), Limits(move_time=0.2))
        for right, wrong, message in [
            ("move_time =", "movetime =", "Did you mean 'move_time'"),
            ('"5s"', '"long"', "bank: 'long' is not a time"),
            ('sandbox = "off"', 'sandbox = "of"', "sandbox: .*Did you mean 'off'"),
            ("memory = 512", "memory = -1", "memory: must be"),
            ("version = 1", "version = 2", "Upgrade"),
        ]:
            settings.write_text(text.replace(right, wrong))
            with pytest.raises(WrongCall, match=f"ladder.toml: .*{message}"):
                read_settings(settings)


def test_a_damaged_ladder_blames_no_bot(tmp_path):
    make_ladder(tmp_path)
    shutil.rmtree(next(tmp_path.glob("bots/greedy-*")))
    assert "snapshot of greedy" in arena("ladder", "run", tmp_path, "-n", 1, status=1).stderr
    (tmp_path / "ladder.sqlite").write_text("not a database at all")
    assert "ladder.sqlite" in arena("ladder", "standings", tmp_path, status=1).stderr


def test_a_stored_ladder_of_format_1_opens_and_goes_on(tmp_path):
    unpack_stored("ladder-v1.tar.gz", tmp_path)
    assert "Verified 6 matches" in arena("replay", tmp_path, "--verify").stdout
    results = json_lines(arena("ladder", "run", tmp_path, "-n", 2, "--json").stdout)
    assert not any(seat["fault"] for result in results for seat in result["seats"])
    assert sum(each["matches"] for each in standings(tmp_path)) == 16
