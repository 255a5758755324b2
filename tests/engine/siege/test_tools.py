"""The same commands, on the second game."""

import json
import re

import pytest

from tests.support import ROOT, STORED, UNRULY, arena, json_lines, make_ladder, unruly_command

pytestmark = pytest.mark.slow

SIEGE = ("--game", "siege")


def test_a_bot_that_knows_no_game_plays_and_the_protocol_names_every_field(tmp_path):
    spy = f"tee -a sent | python3 {UNRULY} polite"
    words = ("--json", "--seed", "wire", "-n", 3, "--replay", "replay", spy, "greedy", "random", "greedy")
    results = json_lines(arena("match", *SIEGE, *words, cwd=tmp_path).stdout)
    assert {(each["mode"], each["outcome"] in ("held", "fallen")) for each in results} == {("more", True)}
    assert not any(seat["fault"] for each in results for seat in each["seats"])
    page = (ROOT / "protocol.md").read_text()
    assert {
        field for field in re.findall(r'"(\w+)":', (tmp_path / "sent").read_text()) if f"`{field}`" not in page
    } == set()
    assert "Verified 3" in arena("replay", "--verify", tmp_path / "replay").stdout
    assert "was slain" in arena("replay", tmp_path / "replay").stdout
    assert "differently in 0 of" in arena("compare", tmp_path / "replay", "greedy", "--seat", 1).stdout


def test_stored_games_still_verify():
    assert "Verified 6" in arena("replay", "--verify", STORED / "siege-replays-v1.jsonl").stdout


def test_a_solo_ladder_ranks_by_castles_held(tmp_path):
    bots = ["greedy", "random", ("broken", unruly_command("illegal"))]
    make_ladder(tmp_path, bots, *SIEGE, "--mode", "solo")
    (tmp_path / "results").write_text(arena("ladder", "run", tmp_path, "-n", 75, "--json").stdout)
    standings = json.loads(arena("ladder", "standings", tmp_path, "--json").stdout)
    assert standings == json.loads(arena("rate", tmp_path / "results", "--json").stdout)
    best, _, worst = standings
    assert (best["bot"], worst["held"]) == ("greedy", 0)
    assert worst["held_high"] < 0.3 < best["held"] < best["held_high"]
    assert all(each["low"] <= each["elo"] <= each["high"] for each in standings)
    assert "Castle held" in arena("ladder", "standings", tmp_path).stdout
    assert arena("ladder", "standings", tmp_path, "--csv").stdout.startswith("bot,elo,low,high,matches,held,")


def test_a_fall_is_a_full_tie_in_standard_and_ladders_default_to_more(tmp_path):
    [result] = json_lines(arena("match", *SIEGE, "--mode", "standard", "--json", "--seed", 1, *["random"] * 3).stdout)
    assert (result["outcome"], result["ranks"]) == ("fallen", [1, 1, 1])
    make_ladder(tmp_path, ["greedy", "random"], *SIEGE)
    assert {each["mode"] for each in json_lines(arena("ladder", "run", tmp_path, "-n", 20, "--json").stdout)} == {
        "more"
    }
    best, _ = json.loads(arena("ladder", "standings", tmp_path, "--json").stdout)
    assert (best["bot"], best["elo"] > 1600, "held" in best) == ("greedy", True, True)


@pytest.mark.parametrize("players", [1, 3])
def test_a_duel(players):
    words = ("--players", players, "--elo1", 100, "--seed", "duel", "--json", "greedy", "random")
    assert json.loads(arena("duel", *SIEGE, *words).stdout)["verdict"] == "better"


def test_check_puts_every_kind_of_decision():
    report = arena("check", *SIEGE, "search", "--move-time", "5ms").stdout
    assert len(set(re.findall(r"\d+ ([a-z]+)(?=,|\n)", report)) - {"ms"}) == 12


def test_help_matters_and_random_tables_fall():
    report = json.loads(arena("cards", *SIEGE, "--json", "--seed", "box", "--players", "1,6", "-n", 100).stdout)
    solo, six = report["tables"]
    assert all(45 < table["endings"]["a held castle"] < 85 for table in (solo, six))
    assert six["baselines_held"]["with no help"]["mean"] < 35
    assert solo["baselines_held"]["with random"]["mean"] < 15
