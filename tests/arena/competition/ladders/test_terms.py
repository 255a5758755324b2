"""Settings and cards are read at one moment, and no edit of them passes without a word."""

import json
import os
import re
import signal

import pytest

from arena.base.errors import WrongCall
from arena.competition.ladders.folder import Ladder
from arena.human import setup
from tests.support import arena, descendants, eventually, make_ladder, needs, started
from tests.support.serving import bot_archive, serving, set_setting

pytestmark = pytest.mark.slow


def edit_cards(folder):
    cards = folder / "cards.toml"
    cards.write_text(re.sub(r"base = \d", "base = 9", cards.read_text()))


def test_every_process_keeps_to_the_terms_of_the_run_that_is_under_way(tmp_path):
    club = make_ladder(tmp_path / "club", ["random", "greedy"])
    with Ladder(club) as before, started("ladder", "run", club, "--json") as run:
        ruleset = before.ruleset
        run.stdout.readline()
        set_setting(club, "sandbox", '"on"')
        set_setting(club, "bots_each", 7)
        edit_cards(club)
        with Ladder(club) as during:
            assert (during.confinement.sandbox, during.ruleset) == (False, ruleset)
            assert during.settings.bots_each == 7
    with Ladder(club) as after:
        assert after.settings.sandbox
        assert after.ruleset != ruleset


def test_a_server_without_the_sandbox_takes_no_upload_until_it_is_started_with_it(tmp_path):
    needs("bwrap")
    club = make_ladder(tmp_path / "club", ["random"])
    with serving(club) as server:
        token = server.invite("Ann")
        set_setting(club, "sandbox", '"on"')
        assert server.call("/api/submissions", token, bot_archive())[0] == 403
        eventually(lambda: re.search("Edited in .*sandbox", (tmp_path / "club.log").read_text()))
    with serving(club) as server:
        assert server.submit(token, bot_archive())["state"] == "accepted"
    set_setting(club, "sandbox", '"off"')
    assert "entrants' bots run with your rights" in arena("ladder", "run", club, "-n", 1).stderr


def test_after_a_typo_the_last_good_settings_hold_and_the_log_says_so(tmp_path):
    club = make_ladder(tmp_path / "club", [])
    with serving(club) as server:
        token = server.invite("Ann")
        set_setting(club, "deadline", "2020-01-01T00:00:00Z")
        assert server.get("/api/ladder")["deadline"] == "2020-01-01T00:00:00+00:00"
        set_setting(club, "deadline", '"next Friday"')
        assert server.get("/api/ladder")["deadline"] == "2020-01-01T00:00:00+00:00"
        assert "2020-01-01" in server.get("/")
        assert "The deadline was" in server.call("/api/submissions", token, bot_archive())[1]["error"]
        eventually(lambda: re.search("WARNING.*next Friday.*\n.*last good", (tmp_path / "club.log").read_text()))


def test_other_cards_need_a_decision_and_are_then_told_beside_the_table(tmp_path):
    club = make_ladder(tmp_path / "club", ["random", "greedy"], "--players", 2)
    edit_cards(club)
    arena("ladder", "run", club, "-n", 3)
    (club / "cards.toml").write_text((club / "cards.toml").read_text().replace("base = 9", "base = 8") + "# A remark")
    for words in (
        ["ladder", "run", club],
        ["serve", club, "--port", 0],
        ["ladder", "freeze", club],
        ["tournament", "init", tmp_path / "cup", club],
    ):
        assert "cards.toml: the cards have changed" in arena(*words, status=2).stderr
    with pytest.raises(WrongCall, match="cards have changed"):
        setup.rated(club, "Ann", None)
    arena("ladder", "run", club, "-n", 1, "--accept-changes")
    set_setting(club, "move_time", '"2s"')
    assert "clocks have changed (move_time)" in arena("ladder", "run", club, "-n", 1).stderr
    assert "changed after match 3" in arena("ladder", "standings", club, "--csv").stderr
    assert "changed after" not in arena("ladder", "freeze", club, "-n", 30).stdout


def test_another_mode_needs_a_decision_too(tmp_path):
    club = make_ladder(tmp_path / "club", ["random", ("dice", "random")], "--game", "siege", "--players", 2)
    arena("ladder", "run", club, "-n", 1)
    set_setting(club, "mode", '"standard"')
    assert "ladder.toml: mode: it has changed" in arena("ladder", "run", club, status=2).stderr


def referees():
    return {pid for pid, command in descendants().items() if "--wait" in command}


def test_a_restarted_referee_keeps_the_pause_and_the_terms_and_is_reported(tmp_path):
    club = make_ladder(tmp_path / "club", ["random", "greedy"])
    with serving(club) as server, Ladder(club) as ladder:
        eventually(ladder.store.match_count, seconds=60)
        assert server.get("/api/ladder")["problem"] is None
        assert server.call("/api/health")[0] == 200
        ladder.store.set_paused(True)
        set_setting(club, "move_time", '"77s"')
        [first] = referees()
        os.kill(first, signal.SIGKILL)
        eventually(lambda: server.call("/api/health")[0] == 503)
        assert "stopped 1 time in a row" in server.get("/api/ladder")["problem"]
        (club / "feed.sock").unlink()
        # The feed opens after the run has looked at the pause.
        eventually((club / "feed.sock").exists, seconds=60)
        assert server.get("/api/ladder")["paused"]
        played = ladder.store.match_count()
        ladder.store.set_paused(False)
        eventually(lambda: ladder.store.match_count() > played, seconds=60)
        assert ladder.replay(json.loads(ladder.store.result(played + 1))["match"]).limits.move_time == 1
