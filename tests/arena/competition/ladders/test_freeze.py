import json
import shutil
import signal
from collections import Counter

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.human import setup
from tests.support import arena, eventually, json_lines, make_ladder, needs, started
from tests.support.serving import bot_archive, serving


@pytest.fixture
def club(tmp_path):
    folder = make_ladder(tmp_path / "club", ["greedy", ("dice", "random"), ("coin", "random")], "--players", "2")
    arena("ladder", "run", folder, "-n", 10)
    return folder


def fresh_matches(folder):
    results = json_lines(arena("ladder", "export", folder).stdout)
    return Counter(seat["bot"] for result in results if result.get("fresh") for seat in result["seats"])


def freeze_of(folder):
    with Ladder(folder) as ladder:
        return ladder.store.freeze()


@pytest.mark.slow
def test_a_freeze_places_every_bot_and_names_the_close_places(club):
    done = arena("ladder", "freeze", club, "--matches", 40, "--budget", 40, "--json")
    standings = json.loads(done.stdout)
    assert standings == json.loads(arena("ladder", "standings", club, "--json").stdout)
    assert (standings[0]["bot"], [each["provisional"] for each in standings]) == ("greedy", [False] * 3)
    assert min(fresh_matches(club).values()) >= 40
    assert freeze_of(club).after_match == 10
    assert "Entries are closed" in done.stderr
    # Two equal bots seem apart once in a hundred freezes.
    second, third = standings[1:]
    if second["elo"] - third["elo"] < 50:
        assert f"Places 2 to 3 are too close to call: {second['bot']}, {third['bot']}." in done.stderr


@pytest.mark.slow
def test_anyone_can_recompute_a_frozen_table_from_its_export(club, tmp_path):
    arena("ladder", "retire", club, "coin")
    frozen = json.loads(arena("ladder", "freeze", club, "-n", 40, "--json").stdout)
    assert [(each["bot"], each["provisional"]) for each in frozen] == [
        ("greedy", False),
        ("dice", False),
        ("coin", True),
    ]
    (tmp_path / "lines").write_text(arena("ladder", "export", club).stdout)
    for ours, rated in zip(frozen, json.loads(arena("rate", tmp_path / "lines", "--json").stdout), strict=True):
        assert rated == pytest.approx(ours, abs=0.03)


@pytest.mark.slow
def test_a_frozen_ladder_takes_no_bot_no_run_and_no_person_until_that_is_undone(club):
    arena("ladder", "freeze", club, "-n", 30, "--cut", 1)
    played = fresh_matches(club)
    assert "The cut under place 1 is settled." in arena("ladder", "freeze", club).stdout
    assert fresh_matches(club) == played
    assert "is frozen" in arena("ladder", "add", club, "reader", status=2).stderr
    assert "is frozen" in arena("ladder", "run", club, "-n", 1, status=2).stderr
    with pytest.raises(WrongCall, match="is frozen"):
        setup.rated(club, "Ann", None)
    arena("ladder", "freeze", club, "--undo")
    arena("ladder", "add", club, "reader")
    arena("ladder", "run", club, "-n", 1)
    assert not fresh_matches(club)


@pytest.mark.slow
def test_a_killed_freeze_goes_on_with_its_matches_and_its_terms(club):
    with started("ladder", "freeze", club, "-n", 1_000_000) as freezing:
        eventually(lambda: fresh_matches(club))
        freezing.send_signal(signal.SIGKILL)
        freezing.wait()
    played = fresh_matches(club)
    with started("ladder", "freeze", club) as freezing:
        eventually(lambda: fresh_matches(club).total() > played.total())
        freezing.send_signal(signal.SIGINT)
        assert freezing.wait() == 1
        assert "To go on: arena ladder freeze" in freezing.stderr.read()
    assert freeze_of(club)[:4] == (1_000_000, 4_000_000, None, 10)
    arena("ladder", "freeze", club, "-n", 30)
    assert (freeze_of(club).after_match, freeze_of(club).done) == (10, True)


@pytest.mark.slow
def test_a_run_that_is_under_way_plays_the_freeze_and_ends(club):
    with started("ladder", "run", club, "-j", 2) as run, Ladder(club) as ladder:
        eventually(lambda: ladder.store.match_count() > 10)
        arena("ladder", "freeze", club, "-n", 30)
        assert run.wait(30) == 0
    assert min(fresh_matches(club).values()) >= 30


def test_too_few_bots_and_wrong_calls_are_explained(tmp_path):
    alone = make_ladder(tmp_path / "alone", ["random"])
    assert "less than the 200" in arena("ladder", "freeze", alone, "--budget", 5, status=2).stderr
    assert freeze_of(alone) is None
    assert "No bot has a place" in arena("ladder", "freeze", alone).stdout


@pytest.mark.slow
@pytest.mark.parametrize("served", [True, False])
def test_an_upload_that_came_in_time_is_examined_and_a_later_one_is_refused(tmp_path, served):
    needs("bwrap")
    club = make_ladder(tmp_path / "club", ["random"], "--sandbox", "on", "--players", "2")
    with serving(club, pace="0") as server:
        token = server.invite("Ann")
        if not served:
            # Stopped between the answer and the verdict, whenever that falls.
            assert server.call("/api/submissions", token, bot_archive(manifest='build = "sleep 3"'))[0] == 202
            server.process.terminate()
            server.process.wait()
            club = shutil.move(club, tmp_path / "moved")
        else:
            assert server.call("/api/submissions", token, bot_archive(manifest='build = "sleep 1"'))[0] == 202
        standings = json.loads(arena("ladder", "freeze", club, "-n", 30, "--budget", 30, "--json").stdout)
        assert {(each["bot"], each["provisional"]) for each in standings} == {("Ann", False), ("random", False)}
        if served:
            for path, body in (("/api/submissions", bot_archive()), ("/api/me/use", {"bot": "Ann"})):
                status, answer = server.call(path, token, body)
                assert (status, answer["error"][:18]) == (403, "Entries are closed")
