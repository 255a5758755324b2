"""Ladders and tournaments of bots that their owner trusts."""

import shutil
from pathlib import Path

import pytest

from tests.windows.machines import PATIENT, PROGRAMS, eventually, faults, json_lines, living_processes, native


def make_ladder(machine, *bots):
    machine.arena("ladder", "init", "club", "--sandbox", "off", "--players", 2, *PATIENT)
    for bot in bots:
        machine.arena("ladder", "add", "club", bot)


def play(machine, folder, matches):
    results = json_lines(machine.arena("ladder", "run", folder, "-n", matches, "-j", 1, "--json").stdout)
    assert len(results) == matches
    assert faults(results) == {None}
    return results


def test_a_running_ladder_keeps_a_second_run_out_is_backed_up_and_survives_being_killed(laptop):
    make_ladder(laptop, "random", "greedy")
    with laptop.started("ladder", "run", "club", "-j", 1, "--json", "--pace", "20ms") as running:
        [first] = json_lines(running.stdout.readline())
        assert "already" in laptop.arena("ladder", "run", "club", "-n", 1, status=1).stderr
        laptop.arena("ladder", "backup", "club", "запасная копия")
        assert running.poll() is None
    eventually(lambda: not living_processes(), seconds=10)

    # The lock has gone with its holder, and Ctrl-C stops a run in good order.
    announced = json_lines(laptop.python("press_ctrl_c.py", "ladder", "run", "club", "-j", 2, "--json"))
    stored = json_lines(laptop.arena("ladder", "export", "club").stdout)
    assert {result["match"] for result in [first, *announced]} <= {result["match"] for result in stored}
    assert faults(stored) == {None}
    assert first["match"] in laptop.arena("ladder", "export", "запасная копия").stdout


@pytest.mark.with_linux
def test_a_ladder_with_a_compiled_bot_moves_from_linux_and_back(laptop, linux):
    Path("first").mkdir()
    shutil.copy(PROGRAMS / "first.cpp", "first")
    Path("first/bot.toml").write_text('version = 1\nbuild = "c++ -o bot *.cpp"\nrun = "./bot"\n')
    make_ladder(linux, "first", "greedy")
    shutil.rmtree("first")
    played = play(linux, "club", 2)

    Path("club").rename("на ноутбуке")
    played += play(laptop, "на ноутбуке", 2)
    # The laptop has built the bot for itself, outside the ladder's folder.
    assert bool(list(Path("../state").rglob("bot.exe"))) == laptop.is_windows
    assert list(Path().rglob("bot.exe")) == []

    Path("на ноутбуке").rename("back")
    played += play(linux, "back", 2)
    assert json_lines(linux.arena("ladder", "export", "back").stdout) == played
    linux.arena("replay", "--verify", "back")


def test_a_tournament_gives_a_proof_that_holds(laptop):
    plan = 'version = 1\ntitle = "Зимний кубок"\nformat = "round_robin"\nbots = ["greedy", "random"]\nturns = 2\n'
    Path("cup.toml").write_text(plan + "sandbox = false\nstart_time = 120\nmove_time = 60\n", encoding="utf-8")
    laptop.arena("tournament", "init", "cup", "cup.toml")
    assert "Зимний кубок" in laptop.arena("tournament", "run", "cup", "-j", 1).stdout
    Path("proof.jsonl").write_bytes(laptop.arena("tournament", "proof", "cup").stdout.encode())
    assert "Verified" in laptop.arena("tournament", "verify", "proof.jsonl").stdout
    # Wherever the tests themselves run, the proof holds too. In the rig, that is Linux.
    assert "Verified" in native(portable=False).arena("tournament", "verify", "proof.jsonl").stdout
