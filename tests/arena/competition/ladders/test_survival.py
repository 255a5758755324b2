"""Stopping at any moment loses no announced result, doubles none, blames no bot and leaves no process."""

import os
import random
import resource
import signal
import sqlite3
import time
from contextlib import closing, suppress

import pytest

from tests.support import arena, descendants, eventually, json_lines, make_ladder, started, unruly_command

pytestmark = pytest.mark.slow


def check_store(folder, announced):
    stored = json_lines(arena("ladder", "export", folder).stdout)
    assert all(result in stored for result in announced)
    assert len({result["match"] for result in stored}) == len(stored)
    assert not any(seat["fault"] for result in stored for seat in result["seats"])
    with closing(sqlite3.connect(folder / "ladder.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert f"Verified {len(stored)} match" in arena("replay", folder, "--verify").stdout


def shut_down(run):
    """As a machine does: SIGTERM for everything, and here the bots get theirs first."""
    others = descendants()
    for pid in sorted(others, key=lambda pid: ("launcher" in others[pid], "arena" in others[pid])):
        with suppress(ProcessLookupError):
            if pid != run.pid:
                os.kill(pid, signal.SIGTERM)
    time.sleep(0.05)
    run.terminate()


def ctrl_c(run):
    assert os.getpgid(run.pid) == run.pid
    os.killpg(run.pid, signal.SIGINT)


STOPS = {
    "ctrl-c": ctrl_c,
    "sigterm": lambda run: run.terminate(),
    "kill": lambda run: run.kill(),
    "shutdown": shut_down,
}


@pytest.mark.parametrize(("side", "jobs"), [("linux", 1), ("linux", 2), ("portable", 1)], indirect=["side"])
@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.usefixtures("side")
def test_a_run_can_be_stopped_at_any_moment(tmp_path, stop, jobs):
    make_ladder(tmp_path)
    dice, announced = random.Random(stop), []
    for _ in range(3):
        with started("ladder", "run", tmp_path, "--json", "-j", jobs) as run:
            first = run.stdout.readline()
            time.sleep(dice.uniform(0, 0.2))
            STOPS[stop](run)
            announced += json_lines(first + run.stdout.read())
            assert "Traceback" not in run.stderr.read()
            assert run.wait() == (-signal.SIGKILL if stop == "kill" else 0)
    check_store(tmp_path, announced)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("side")
def test_no_bot_outlives_a_killed_referee(jobs):
    stubborn = unruly_command("children-then-hangs")
    with started("match", stubborn, unruly_command("stops"), "-n", 2, "-j", jobs, "--no-clock") as referee:
        eventually(lambda: sum("children-then-hangs" in each for each in descendants().values()) >= 1 + 4 * jobs)
        referee.kill()
    eventually(lambda: not descendants(), seconds=5)


@pytest.mark.parametrize("victim", ["supervisor", "job"])
def test_a_match_that_the_machine_breaks_is_played_again(tmp_path, victim):
    asked, go = tmp_path / "asked", tmp_path / "go"
    words = ("match", "--json", "--seed", "s", "-n", 2, "--no-clock", unruly_command("waits-for", asked, go), "random")
    with started(*words, "-j", 1 if victim == "supervisor" else 2) as referee:
        eventually(asked.exists)
        name = {"supervisor": "launcher", "job": "runner.job"}[victim]
        victims = sorted(pid for pid, command in descendants().items() if name in command)
        for pid in victims[victim == "supervisor" :]:
            os.kill(pid, signal.SIGKILL)
        assert "is void, and is played again" in referee.stderr.readline()
        go.touch()
        assert referee.stdout.read() == arena(*words).stdout


@pytest.mark.usefixtures("side")
def test_a_machine_out_of_descriptors_blames_no_bot():
    def starve():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16))

    done = arena("match", "--json", *["random"] * 5, status=1, preexec_fn=starve)
    assert ("No bot is blamed" in done.stderr, done.stdout) == (True, "")


def test_a_full_disk_stops_the_run_and_the_store_stays_whole(tmp_path):
    def shrink_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    make_ladder(tmp_path)
    done = arena("ladder", "run", tmp_path, "--json", status=1, preexec_fn=shrink_the_disk)
    assert "Free some disk space" in done.stderr
    assert json_lines(done.stdout)
    check_store(tmp_path, json_lines(done.stdout + arena("ladder", "run", tmp_path, "--json", "-n", 3).stdout))
