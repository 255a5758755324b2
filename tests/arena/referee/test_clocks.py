"""Fair clocks, with real processes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from arena.formats.replay import read_replays
from arena.formats.verify import verify
from tests.support import descendants, eventually, faults, json_lines, play, started, unruly, unruly_command


@pytest.mark.usefixtures("side")
def test_every_seat_is_asked_before_any_reply_is_awaited(tmp_path):
    assert faults(play(*[unruly("meets", tmp_path)] * 4)) == [None] * 4


@pytest.mark.slow
@pytest.mark.usefixtures("side")
def test_time_beyond_the_move_time_comes_out_of_the_bank_until_it_is_empty():
    record = play(unruly("sleeps", 0.5, 99), "random", move_time=0.2, bank=0.75)
    *answered, last = [move for move in record.moves if move.seat == 0 and move.ms is not None]
    assert ({move.by for move in answered}, last.by, faults(record)) == ({"bot"}, "stand-in", ["timeout", None])
    # How many moves the bank lasts depends on what the referee saw of each, so the sums are checked instead.
    bank_left = 750 - sum(max(0, move.ms - 200) for move in answered)
    assert bank_left < 750
    allowed = 200 + max(0, bank_left)
    assert allowed - 0.01 <= last.ms < 200 + 750


def test_a_timeout_is_charged_in_full_on_a_kernel_that_counts_no_waits(monkeypatch):
    monkeypatch.setattr("arena.system.linux.cpu_times.scheduler_times", lambda thread: None)
    record = play(unruly("hangs"), unruly("polite"), move_time=0.5, bank=0)
    assert next(move.ms for move in record.moves if move.by == "stand-in") >= 500
    verify(record, "record")


@pytest.mark.usefixtures("side")
def test_without_a_clock_a_bot_may_take_its_time():
    record = play(unruly("sleeps", 0.3, 1), "random", move_time=0.01, bank=0, start_time=0.001, clocked=False)
    assert faults(record) == [None, None]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rival", [("sleeps", 0.25, 8), ("spins", 0.25, 8), ("endless-lines",)], ids=lambda each: each[0]
)
@pytest.mark.usefixtures("side")
def test_a_slow_seat_costs_the_others_nothing(tmp_path, rival):
    sent = tmp_path / "sent"
    record = play(unruly(*rival), unruly("records", sent), move_time=0.15, bank=3)
    assert max(move.ms or 0 for move in record.moves if move.seat == 0) > 150
    assert {message["time"]["bank_ms"] for message in json_lines(sent.read_text()) if "time" in message} == {3000}


@pytest.mark.slow
@pytest.mark.parametrize("bots_too", [False, True], ids=["the referee", "the whole machine"])
@pytest.mark.usefixtures("side")
def test_a_freeze_costs_nothing(tmp_path, bots_too):
    asked, go, replay = tmp_path / "asked", tmp_path / "go", tmp_path / "replay"
    bot = unruly_command("waits-for", asked, go)
    with started("match", bot, "random", "--move-time", "1", "--bank", "0", "--replay", replay) as referee:
        eventually(asked.exists)
        frozen = [referee.pid, *(descendants().keys() - {referee.pid} if bots_too else [])]
        try:
            for pid in frozen:
                os.kill(pid, signal.SIGSTOP)
            go.touch()
            time.sleep(2)
        finally:
            for pid in reversed(frozen):
                os.kill(pid, signal.SIGCONT)
        referee.communicate(timeout=30)
    [(_, record)] = read_replays(replay)
    assert faults(record) == [None, None]
    assert max(move.ms or 0 for move in record.moves) < 1000


@pytest.mark.slow
def test_a_loaded_machine_causes_no_timeout():
    """The bot needs 20 of its 50 ms, and has to share one core with six others that never rest."""
    cores = os.sched_getaffinity(0)
    hog = "import time\nend = time.time() + 20\nwhile time.time() < end: pass"
    with ExitStack() as stack:
        os.sched_setaffinity(0, {min(cores)})
        stack.callback(os.sched_setaffinity, 0, cores)
        for _ in range(6):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-S", "-c", hog])).kill)
        record = play(unruly("spins", 0.02, 10), unruly("spins", 0.3, 1), move_time=0.05, bank=0)
    assert faults(record) == [None, "timeout"]
