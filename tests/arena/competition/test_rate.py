import csv
import json
import shutil

import pytest

from arena.base.errors import ArenaError
from arena.competition.result_ratings import rate_file
from tests.support import ROOT, arena, json_lines


def line(*bots):
    return json.dumps({"seats": [{"bot": bot, "rank": rank} for rank, bot in enumerate(bots, 1)]}, ensure_ascii=False)


CLEAN = f"{line('мёд', 'b')}\n{line('мёд', 'b', 'c')}\n"


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{CLEAN}\n\n".replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\n\ufeff").encode(),
        CLEAN.replace('"rank": 1', '"Rank": 1.0').rstrip().encode(),
        CLEAN.replace('{"seats"', '{"version": 1.0, "void": NaN, "outcome": null, "seats"').encode(),
        json.dumps(json_lines(CLEAN)).encode(),
        f"\ufeff\r\n{json.dumps(json_lines(CLEAN), indent=2, ensure_ascii=False)}\r\n".encode(),
    ],
)
def test_a_file_as_people_save_it_rates_like_a_clean_one(tmp_path, content):
    (tmp_path / "results").write_bytes(content)
    standings = json.loads(arena("rate", "--json", tmp_path / "results").stdout)
    assert standings == json.loads(arena("rate", "--json", "-", input=CLEAN).stdout)
    assert [(each["bot"], each["matches"]) for each in standings] == [("мёд", 2), ("b", 2), ("c", 1)]


def test_names_stay_text():
    names = ["=cmd()", "[bold]x[/]", "\x1b[2Jy", 'a,"b']
    rows = list(csv.reader(arena("rate", "--csv", "-", input=line(*names)).stdout.splitlines()))
    assert [row[0] for row in rows] == ["bot", "'=cmd()", "[bold]x[/]", "\\x1b[2Jy", 'a,"b']
    table = arena("rate", "-", input=line(*names)).stdout
    assert ("[bold]x[/]" in table, "\x1b" in table) == (True, False)
    assert [each["bot"] for each in json.loads(arena("rate", "--json", "-", input=line(*names)).stdout)] == names


def test_no_results_and_unlinked_results():
    for nothing in ("", "\n\n", "[]"):
        done = arena("rate", "--json", "-", input=nothing)
        assert (json.loads(done.stdout), "is empty" in done.stderr) == ([], True)
    assert "cannot be compared" in arena("rate", "-", input=f"{line('a', 'b')}\n{line('x', 'y')}").stdout


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"seats":', "not valid JSON"),
        ("[]", "one JSON object"),
        ("{}", "seats: expected a list"),
        ('{"seats":[1]}', "seats[0]: expected an object"),
        ('{"seats":[{"rank":1}]}', "seats[0].bot"),
        ('{"seats":[{"bot":"a","rank":true}]}', "seats[0].rank"),
        ('{"seats":[{"bot":"a","rank":NaN}]}', "seats[0].rank"),
        ('{"version":2}', "Upgrade"),
        ("x" * 2_000_000, "longer than the limit"),
    ],
    ids=range(9),
)
def test_a_broken_line_is_named(tmp_path, bad, message):
    (tmp_path / "results").write_text(f"{CLEAN}\n{bad}\n")
    done = arena("rate", tmp_path / "results", status=1)
    assert ("results, line 4" in done.stderr, message in done.stderr, done.stdout) == (True, True, "")


def test_thousands_of_unlinked_pairs_are_rated():
    lines = "\n".join(line(f"a{number}", f"b{number}") for number in range(2501))
    standings = json.loads(arena("rate", "-", "--json", input=lines).stdout)
    assert (len(standings), len({round(each["elo"]) for each in standings})) == (5002, 2)


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_a_match_in_two_exports_counts_once_and_as_the_later_marks_it(form):
    earlier = [{"match": f"m{number}", **json.loads(line(*bots))} for number, bots in enumerate(["ab", "ba", "ac"])]
    later = [*earlier[:2], {**earlier[2], "void": True}, {"match": "m0", **json.loads(line("b", "d"))}]
    joined = arena("rate", "-", *form, input="\n".join(map(json.dumps, earlier + later)))
    assert joined.stdout == arena("rate", "-", *form, input="\n".join(map(json.dumps, later))).stdout
    assert ("repeats 3 results" in joined.stderr, "d" in joined.stdout) == (True, True)


def test_results_of_two_games_are_pointed_out():
    lines = [json.dumps({"game": game, **json.loads(line("a", "b"))}) for game in ("honey", "siege")]
    assert "mixes games or modes" in arena("rate", "-", "--json", input="\n".join(lines)).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[{line('a', 'b')}, 3]", "item 2: expected an object"),
        (f"[{line('a', 'b')}", "item 2: expected a comma"),
        (f"[{line('a', 'b')[:-2]}", "item 1: not valid JSON"),
        (f"[{line('a', 'b')}] []", "something follows"),
        ('{"seats":{"0":[{"bot":"a","rank":1}]}}', 'orient="records"'),
    ],
)
def test_a_broken_array_is_named(tmp_path, text, message):
    (tmp_path / "results").write_text(text)
    with pytest.raises(ArenaError, match=message):
        rate_file(tmp_path / "results")


def test_an_array_may_be_far_longer_than_a_line(tmp_path):
    (tmp_path / "results").write_text(json.dumps([{**json.loads(line("a", "b")), "note": "x" * 5000}] * 1000))
    assert [each.matches for each in rate_file(tmp_path / "results").standings] == [1000, 1000]


@pytest.mark.slow
def test_two_folders_of_one_name_are_rated_apart_across_runs(tmp_path):
    lines = ""
    for version in ("v1", "v2"):
        shutil.copytree(ROOT / "bots/examples/random", tmp_path / version / "bot")
        lines += arena("match", "--json", "--seed", "s", tmp_path / version / "bot", "greedy").stdout
    done = arena("rate", "-", "--json", input=lines)
    rated = {each["bot"][-6:]: each["matches"] for each in json.loads(done.stdout)}
    assert rated == {"greedy": 2, "v1/bot": 1, "v2/bot": 1}
    assert "rated apart: bot." in done.stderr
