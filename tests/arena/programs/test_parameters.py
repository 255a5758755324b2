"""A bot's parameters go from its bot.toml and its BOT argument to `start`, wherever it plays."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.competition.tournament.plan_file import read_plan_file
from arena.formats import replay
from arena.formats.documents import record_for
from arena.human import saved_game_format
from arena.human.messages import GameSetup
from arena.programs.finding import find_bot, prepare, prepare_bots
from arena.programs.manifest import read_manifest
from arena.programs.parameters import Parameter
from arena.workshop.transcript import transcript
from tests.support import arena, make_ladder, play, play_each, request
from tests.support.making import PARAMETERS, from_windows, teller, told, write, zipped


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return teller(tmp_path / "mine")


def test_one_fraction_makes_all_three_numbers_fractions(mine):
    teller(mine, "[Parameters]\nRisk = { LOW = 0, high = 1, Default = 0.5 }\nn = { low = -1, high = 1, default = 0 }")
    risk, n = read_manifest(mine).parameters
    assert (risk, n) == (Parameter("Risk", 0, 1, 0.5), Parameter("n", -1, 1, 0))
    assert (type(risk.low), type(n.low)) == (float, int)


def test_a_key_that_is_added_at_the_end_is_no_parameter(mine):
    manifest = read_manifest(teller(mine, PARAMETERS + "Name = 'deep'\ngames = { low = 0, high = 1, default = 0 }"))
    assert (manifest.name, manifest.games) == ("deep", None)
    assert [each.name for each in manifest.parameters] == ["caution", "depth", "games"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("parameters = 3", r"parameters: expected a line \[parameters\]"),
        ("[parameter]", "Did you mean 'parameters'"),
        ("[parameters]\ndepth = 5", "parameters.depth: expected a range and a default"),
        ("[parameters]\ndepth = { low = 1, high = 9 }", "parameters.depth.default: missing"),
        ("[parameters]\ndepth = { low = 1, hihg = 9, default = 5 }", "Did you mean 'high'"),
        ("[parameters]\ndepth = { low = 9, high = 1, default = 5 }", "Swap them"),
        ("[parameters]\ndepth = { low = 1, high = 9, default = 10 }", "default 10 is not within 1 to 9"),
        ("[parameters]\ndepth = { low = '1', high = 9, default = 5 }", "depth.low: must be a number without quotes"),
        ("[parameters]\nfast = { low = false, high = true, default = true }", "use 0 and 1"),
        ("[parameters]\ndepth = { low = 1, high = inf, default = 5 }", "depth.high: must be within"),
        ("[parameters]\ndepth = { low = 1, high = 9, default = nan }", "depth.default: must be within"),
        ("[parameters]\n'a b' = { low = 1, high = 9, default = 5 }", "'a b' will not do as a name"),
        (PARAMETERS + "DEPTH = { low = 1, high = 9, default = 5 }", "given twice"),
        (PARAMETERS + "run = 'make'", "'run' is given twice"),
        ("[parameters]\n" + "".join(f"p{number} = 1\n" for number in range(101)), "over 100"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_in_the_table_is_named(mine, table, message):
    with pytest.raises(WrongCall, match=f"bot.toml.*{message}"):
        read_manifest(teller(mine, table))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mine dpeth=7", "mine: it has no parameter 'dpeth'. Did you mean 'depth'"),
        ("mine depth=10", "depth must be a whole number from 1 to 9, not '10'"),
        ("mine depth=2.5", "To allow fractions"),
        ("mine caution=nan", "caution must be a number from 0.0 to 1.0"),
        ("mine caution=0,5", "with a point"),
        ("mine depth=3 DEPTH=4", "set twice"),
        ("mine depth = 7", "no spaces around the ="),
        ("mine depth=", "sets no parameter"),
        ("greedy depth=7", "greedy has no parameters"),
        ("yours depth=7", "There is no bot"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, message):
    with pytest.raises(WrongCall, match=message):
        find_bot(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("mine depth=7", "mine depth=7"),
        ("./mine/  DEPTH=7 ", "mine depth=7"),
        ("mine/bot.toml depth=7", "mine depth=7"),
        ("mine.zip depth=7", "mine depth=7"),
        ("mine 2 depth=7", "mine 2 depth=7"),
        ("'mine 2' depth=7", "mine 2 depth=7"),
        # This one is also a program's name.
        ("env depth=7", "env depth=7"),
    ],
)
def test_every_way_to_name_a_folder_takes_settings(mine, text, name):
    teller(Path("mine 2"))
    teller(Path("env"))
    Path("mine.zip").write_bytes(zipped(mine))
    bot = find_bot(text)
    assert (bot.name, bot.parameters) == (name, {"caution": 0.2, "depth": 7})


def test_a_path_or_a_command_that_looks_like_settings_keeps_its_meaning():
    teller(Path("mine depth=7"), "")
    teller(Path("python3"))
    teller(Path("env"), "")
    assert find_bot("mine depth=7").parameters == {}
    assert find_bot("python3 mine/bot.py depth=7").manifest.run == ("python3", "mine/bot.py", "depth=7")
    assert find_bot("env depth=7").manifest.run == ("env", "depth=7")
    assert find_bot("mine/bot.py depth=7").manifest.run[-1] == "depth=7"


def test_each_seat_is_told_its_own_values_and_the_replay_keeps_them():
    record = play(*prepare_bots(["mine depth=7 caution=1", "mine", "random"], "honey"))
    assert json.dumps(told(record, 0)["parameters"]) == '{"caution": 1.0, "depth": 7}'
    assert told(record, 1)["parameters"] == {"caution": 0.2, "depth": 5}
    document = json.loads(replay.to_line(record))
    assert [seat["bot"] for seat in document["seats"]] == ["mine depth=7 caution=1", "mine", "random"]
    assert (document["version"] < 3, "parameters" in document["seats"][2]) == (True, False)
    read = replay.from_document(document, "the replay")
    assert json.dumps(next(transcript(read, 0)).message["parameters"]) == '{"caution": 1.0, "depth": 7}'
    assert "parameters" not in next(transcript(read, 2)).message


def test_only_its_owner_sees_a_bots_values():
    record = play(*prepare_bots(["mine caution=1", "mine"], "honey"))
    assert [bool(seat.parameters) for seat in record_for(record, own=["mine"]).seats] == [False, True]


def test_a_reused_process_gets_the_values_of_each_match():
    program = prepare(find_bot("mine"))
    records = play_each([request(replace(program, parameters={"depth": depth}), "random") for depth in (1, 2)])
    assert [told(record, 0)["parameters"] for record in records] == [{"depth": 1}, {"depth": 2}]


def test_a_ladders_copy_has_the_values_as_its_defaults(mine):
    manifest = 'run = "{python} -S bot.py"\n' + PARAMETERS.replace("parameters", "PARAMETERS")
    write(mine, {"bot.toml": from_windows(manifest.replace("default", "Default"))})
    before = (mine / "bot.toml").read_bytes()
    with Ladder(make_ladder(Path("club"), ["mine depth=7", "mine"])) as ladder:
        record = play(*ladder.programs_named(["mine depth=7", "mine"]))
    assert [told(record, seat)["parameters"]["depth"] for seat in (0, 1)] == [7, 5]
    assert (mine / "bot.toml").read_bytes() == before


def test_a_plan_file_finds_a_bot_with_settings_from_its_own_folder():
    teller(Path("cup/ann"))
    write(Path("cup"), {"plan.toml": 'bots = ["ann depth=7", "ann"]'})
    bots = read_plan_file(Path("cup/plan.toml")).bots
    assert {name: bot.parameters["depth"] for name, bot in bots.items()} == {"ann depth=7": 7, "ann": 5}


def test_a_saved_game_keeps_the_values_under_a_version_that_older_readers_refuse():
    document = saved_game_format.to_document(GameSetup(request(prepare(find_bot("mine depth=7")), "random")))
    resumed = saved_game_format.from_document(json.loads(json.dumps(document)), Path("game"))
    assert (document["version"], resumed.request.programs[0].parameters["depth"]) == (3, 7)
    assert saved_game_format.to_document(GameSetup(request("random", "random")))["version"] == 2


@pytest.mark.slow
def test_compare_tells_the_bot_its_own_values(mine):
    """`check` and `join` start a bot in the same way."""
    source = (mine / "bot.py").read_text()
    write(mine, {"bot.py": source.replace('[""])[0]', '[""])[-(json.loads(note)["parameters"]["depth"] > 5)]')})
    arena("match", "--seed", "compare", "--replay", "replay.jsonl", "mine depth=7", "random")
    assert "differently in 0 of" in arena("compare", "replay.jsonl", "mine depth=7").stdout
    assert "differently in 0 of" not in arena("compare", "replay.jsonl", "mine", "--seat", 0).stdout
