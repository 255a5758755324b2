"""Different bots get different names, and a result says where each lies."""

import pytest

from arena.programs.finding import find_bot, prepare_bots
from tests.support import arena, json_lines
from tests.support.making import SHEBANG, player, write


@pytest.fixture(autouse=True)
def some_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("bot", "bot-1.2", "bot-1.2.py", "Bot.old", "v1/bot.py", "v2/bot.py", "w.json"):
        write(tmp_path, {name: SHEBANG + player()})
        (tmp_path / name).chmod(0o755)
    for name in ("v1/bot", "v2/bot", "ann-1.2"):
        write(tmp_path / name, {"bot.toml": 'run = "python3 main.py"', "main.py": player()})
    for name in ("first", "second"):
        write(tmp_path / name, {"bot.toml": 'run = "true"\nname = "deep"'})


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("./bot tau=.02", "bot tau=.02"),
        ("./bot  'tau=.003'", "bot tau=.003"),
        ("./bot w.json", "bot w.json"),
        ("TAU=2 ./bot 2>log", "bot TAU=2"),
        ("python3 -u bot-1.2.py --fast", "bot-1.2 --fast"),
        ("python3 -m mine.main 3", "mine.main 3"),
        ("cd v1 && python3 bot.py", "bot"),
        ("bot-1.2.py", "bot-1.2"),
        ("bot-1.2", "bot-1.2"),
        ("Bot.old", "Bot.old"),
        ("ann-1.2/", "ann-1.2"),
        ("ann-1.2/bot.toml", "ann-1.2"),
    ],
)
def test_a_name_keeps_its_version_and_its_arguments(text, name):
    assert find_bot(text).name == name


def test_long_names_that_differ_at_the_end_stay_different():
    names = {find_bot(f"./bot --a-rather-long-option --and-another-one={value}").name for value in (1, 2)}
    assert [len(name) for name in names] == [40, 40]


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["./v1/bot/", "v2/bot", "v1/bot"], ["v1/bot", "v2/bot", "v1/bot"]),
        (["v1/bot.py", "python3 v2/bot.py"], ["v1/bot", "v2/bot"]),
        (["first", "second"], ["first", "second"]),
        (["bot-1.2", "bot-1.2.py"], ["bot-1.2", "bot-1.2.py"]),
    ],
)
def test_namesakes_in_one_match_are_told_apart(texts, names):
    assert [program.name for program in prepare_bots(texts, "honey")] == names


@pytest.mark.slow
def test_a_result_says_where_each_bot_lies_however_it_was_typed(tmp_path):
    def first_seat(bot):
        [result] = json_lines(arena("match", "--json", bot, "random").stdout)
        assert "origin" not in result["seats"][1]
        return result["seats"][0]["bot"], result["seats"][0]["origin"]

    assert first_seat("v1/bot") == first_seat(tmp_path / "v2/../v1/bot") == ("bot", "~/v1/bot")
    assert first_seat("v2/bot") == ("bot", "~/v2/bot")
    assert first_seat("./bot tau=.02") == ("bot tau=.02", "~/bot tau=.02")
