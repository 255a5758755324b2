import csv
import json

import pytest

from tests.support import arena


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
    assert json.loads(arena("rate", "--json", "-", input="").stdout) == []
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
