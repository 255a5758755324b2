import json
import os
import sqlite3
from contextlib import closing

import pytest

from arena.competition.ladders import fitted
from arena.competition.ladders.folder import Ladder
from benchmarks.generated import build_ladder
from tests.support import arena, eventually, json_lines, make_ladder, started, unruly_command
from tests.support.serving import set_setting

pytestmark = pytest.mark.slow


def standings(folder):
    return {each["bot"]: each for each in json.loads(arena("ladder", "standings", folder, "--json").stdout)}


@pytest.fixture
def club(tmp_path):
    arena("ladder", "run", make_ladder(tmp_path / "club"), "-n", 40)
    return tmp_path / "club"


def test_an_anchor_shifts_every_rating_alike(club):
    before = standings(club)
    arena("ladder", "anchor", club, "random", 1000)
    shift = 1000 - before["random"]["elo"]
    anchored = standings(club)
    for name, each in anchored.items():
        assert each["elo"] == pytest.approx(before[name]["elo"] + shift, abs=0.02)
    assert (anchored["random"]["low"], anchored["random"]["high"]) == (1000, 1000)
    assert anchored["greedy"]["low"] < before["greedy"]["low"] + shift
    arena("ladder", "anchor", club)
    assert standings(club) == before
    assert "Did you mean" in arena("ladder", "anchor", club, "gredy", status=2).stderr


def test_voiding_takes_out_whole_matches_and_can_be_undone(club, tmp_path):
    arena("ladder", "retire", club, "glutton")
    arena("ladder", "run", club, "-n", 5)
    before = standings(club)
    arena("ladder", "void", club, "glutton")
    (tmp_path / "lines").write_text(exported := arena("ladder", "export", club).stdout)
    assert [each.get("void", False) for each in json_lines(exported)] == [
        "glutton" in line for line in exported.splitlines()
    ]
    rated = {each["bot"]: each for each in json.loads(arena("rate", tmp_path / "lines", "--json").stdout)}
    assert standings(club) == rated
    assert set(rated) == {"greedy", "random"}
    arena("ladder", "void", club, "glutton", "--undo")
    assert standings(club) == before


def test_a_bot_that_keeps_failing_is_benched_until_it_is_restored(tmp_path):
    club = make_ladder(tmp_path, ["greedy", "random", ("broken", unruly_command("illegal"))])
    set_setting(club, "bench_after", 3)
    assert "broken is benched. It forfeited 3" in arena("ladder", "run", club, "-n", 15).stderr
    assert standings(club)["broken"]["matches"] == 3
    arena("ladder", "restore", club, "broken")
    assert "broken" in arena("ladder", "run", club, "-n", 3, "--json").stdout


def test_a_backup_of_a_running_ladder_is_a_ladder(club, tmp_path):
    with started("ladder", "run", club, "--json") as run:
        announced = json.loads(run.stdout.readline())["match"]
        arena("ladder", "backup", club, tmp_path / "copy")
    assert "Verified" in arena("replay", tmp_path / "copy", "--verify", "--match", announced).stdout
    arena("ladder", "run", tmp_path / "copy", "-n", 2)
    assert "exists" in arena("ladder", "backup", club, tmp_path / "copy", status=2).stderr


def test_replays_keep_to_their_bound_and_results_stay(tmp_path):
    club = make_ladder(tmp_path, ["random", "greedy"], "--players", 2)
    set_setting(club, "replays", 1)
    with Ladder(club) as ladder:
        [first] = json_lines(arena("ladder", "run", club, "-n", 1, "--json").stdout)
        record = ladder.replay(first["match"])
        for number in range(150):
            vars(record.seats[0]).update(log=os.urandom(12_000).hex())
            vars(record).update(match=f"{number:016x}")
            ladder.save(record)
    with closing(sqlite3.connect(club / "ladder.sqlite")) as db:
        assert 0.9 * 2**20 < db.execute("SELECT total(length(replay)) FROM replays").fetchone()[0] <= 2**20
    assert standings(club)["greedy"]["matches"] == 151
    assert "dropped to save space" in arena("replay", club, "--match", first["match"], status=2).stderr


def test_a_large_ladder_keeps_its_fit_until_it_is_stale_or_judged_anew(club, monkeypatch):
    monkeypatch.setattr(fitted, "LARGE", 10)
    with Ladder(club) as ladder:
        first = fitted.latest_fit(club, ladder.store)
        arena("ladder", "run", club, "-n", 5, "--json")
        arena("ladder", "add", club, "reader")
        kept = fitted.latest_fit(club, ladder.store)
        assert (kept.matches, set(kept.standings) - set(first.standings)) == (40, {fitted.unrated("reader")})
        assert "first 40 of 45" in arena("ladder", "standings", club).stderr
        os.utime(club / fitted.FILE_NAME, (0, 0))
        assert fitted.latest_fit(club, ladder.store).matches == 45
        ladder.store.set_voided("glutton", True)
        assert "glutton" not in {each.bot for each in fitted.latest_fit(club, ladder.store).standings}
        (club / fitted.FILE_NAME).write_text("[")
        assert fitted.latest_fit(club, ladder.store).matches == 45


def test_a_large_ladder_is_refitted_in_another_process(tmp_path):
    build_ladder(tmp_path, 10, fitted.LARGE)
    with Ladder(tmp_path) as ladder:
        refitter = fitted.Refitter(tmp_path, ladder.store, 0)
        assert refitter.poll(fitted.LARGE) is None
        assert eventually(lambda: refitter.poll(fitted.LARGE), seconds=120).matches == fitted.LARGE
