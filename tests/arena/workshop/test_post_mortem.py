import re
import subprocess
import sys

import pytest

from arena.referee.messages import encode
from arena.workshop.transcript import transcript
from tests.support import UNRULY, arena, json_lines, make_ladder, play, unruly, unruly_command


@pytest.mark.parametrize("habit", ["polite", "raises", "illegal", "sleeps 0.15 2", "dies-after-end"])
def test_the_transcript_is_byte_for_byte_what_the_seat_was_sent(tmp_path, habit):
    bot = unruly(*habit.split())
    taped = type(bot)("taped", ("bash", "-c", 'exec "$@" < <(tee "$0")', str(tmp_path / "sent"), *bot.command))
    record = play("random", taped, "greedy", move_time=0.1, strikes=2)
    rebuilt = b"".join(encode(sent.message) for sent in transcript(record, 1))
    assert rebuilt == (tmp_path / "sent").read_bytes()


@pytest.mark.slow
def test_piping_the_requests_in_brings_the_crash_back(tmp_path):
    arena("match", "--replay", tmp_path / "replay", "random", unruly_command("raises"))
    requests = arena("requests", tmp_path / "replay").stdout
    again = subprocess.run([sys.executable, UNRULY, "raises"], input=requests, capture_output=True, text=True)
    assert (again.returncode, "KeyError" in again.stderr) == (1, True)
    assert "being read" in arena("requests", tmp_path / "replay", "-o", tmp_path / "replay", status=2).stderr


@pytest.mark.slow
def test_a_seat_of_a_ladders_match_is_found_by_name(tmp_path):
    make_ladder(tmp_path, ["greedy", "random"])
    [result] = json_lines(arena("ladder", "run", tmp_path, "-n", 1, "--json").stdout)
    assert "Say which seat" in arena("requests", tmp_path, status=2).stderr
    start = json_lines(arena("requests", tmp_path, "--match", result["match"], "--seat", "greedy").stdout)[0]
    assert result["seats"][start["seat"]]["bot"] == "greedy"


@pytest.mark.slow
def test_compare_lists_exactly_the_choices_that_changed(tmp_path):
    replay = tmp_path / "replay"
    arena("match", "--seed", "s", "--replay", replay, "random", unruly_command("polite"))
    assert "differently in 0 of" in arena("compare", replay, "random").stdout
    plays = arena("requests", replay, "--seat", 1).stdout.count('"decision":"play"')
    report = arena("compare", replay, unruly_command("plays-last"), "--seat", 1).stdout
    assert len(re.findall(r"play +play:[HR]\d+ +play:S\d", report)) == plays
    assert f"differently in {plays} of" in report
    assert "KeyError" in arena("compare", replay, unruly_command("raises"), "--seat", 1, status=1).stderr
