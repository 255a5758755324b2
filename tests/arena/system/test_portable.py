"""What only the portable side does. The referee's own tests cover the rest, through the fixture `side`."""

import os
import signal
import sys
from dataclasses import replace

import pytest

from arena.model.confinement import Confinement
from arena.model.program import Program
from tests.support import arena, descendants, eventually, faults, make_ladder, play, started, unruly, unruly_command

pytestmark = pytest.mark.usefixtures("portable")

# It fills so many MB in each of so many processes, and then becomes a polite bot.
HOARDER = """
import os, runpy, signal, sys, time
signal.alarm(20)
megabytes, children, polite = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
for _ in range(children):
    if not os.fork():
        hoard = b"x" * (megabytes << 20)
        time.sleep(20)
        os._exit(0)
hoard = b"x" * (megabytes << 20)
time.sleep(0.5)
sys.argv[1:] = ["polite"]
runpy.run_path(polite)
"""


@pytest.mark.slow
@pytest.mark.parametrize(("megabytes", "children", "fault"), [(20, 0, None), (100, 0, "memory"), (30, 3, "memory")])
def test_memory_is_counted_over_the_whole_tree(megabytes, children, fault):
    polite = unruly("polite")
    hoarder = Program(
        "hoarder", (sys.executable, "-S", "-c", HOARDER, str(megabytes), str(children), polite.command[2])
    )
    record = play(replace(hoarder, confinement=Confinement(memory=64)), polite)
    assert faults(record) == [fault, None]
    assert not fault or "over the limit of 64 MB" in record.seats[0].fault.detail


@pytest.mark.slow
def test_a_build_and_its_children_die_with_a_killed_command(tmp_path):
    (tmp_path / "bot.toml").write_text('run = "./bot"\nbuild = "setsid sleep 21 & sleep 22"')
    with started("match", tmp_path, "random") as command:
        eventually(lambda: sum(each.startswith("sleep") for each in descendants().values()) == 2)
        command.kill()
    eventually(lambda: not descendants(), seconds=5)


@pytest.mark.slow
def test_a_killed_watchdog_is_replaced_by_one_that_knows_the_earlier_bots(tmp_path):
    def watchdogs():
        return [pid for pid, command in descendants().items() if "watchdog" in command]

    # This bot's child can be found only by its session. The other bot is started afresh for each match.
    unmarked = "env -u HONEY_ARENA_BOT sleep 20 & exec " + unruly_command("reuse")
    with started("match", unmarked, unruly_command("polite"), "-n", 10_000, "-j", 1, "--json") as referee:
        referee.stdout.readline()
        [first] = watchdogs()
        os.kill(first, signal.SIGKILL)
        eventually(lambda: watchdogs() not in ([], [first]))
        # It is told of the earlier bots before the next one starts.
        earlier = descendants()
        eventually(lambda: descendants().keys() - earlier.keys())
        referee.kill()
    eventually(lambda: not descendants(), seconds=5)


@pytest.mark.slow
def test_a_strangers_bot_never_runs_unless_the_sandbox_is_turned_off(tmp_path):
    proof = tmp_path / "ran"
    bot = tmp_path / "bot"
    bot.mkdir()
    (bot / "bot.toml").write_text(f'run = "touch {proof}"\nbuild = "touch {proof}"')
    club = tmp_path / "club"
    assert "needs Linux" in arena("ladder", "init", club).stderr
    for words in (["ladder", "add", club, bot], ["ladder", "run", club], ["match", "--sandbox", "on", bot, "random"]):
        refusal = arena(*words, status=1).stderr
        assert "needs Linux" in refusal
        assert "--sandbox off" in refusal
    assert not proof.exists()


@pytest.mark.parametrize(
    ("words", "way_round"), [(["serve", "."], "arena ladder publish"), (["worker", "127.0.0.1:1"], "give -j")]
)
def test_a_command_that_needs_linux_says_so_with_the_way_round(tmp_path, words, way_round):
    refusal = arena(*words, status=1, cwd=make_ladder(tmp_path, [])).stderr
    assert f"`arena {words[0]}` needs Linux" in refusal
    assert way_round in refusal


@pytest.mark.slow
def test_doctor_says_which_guarantees_are_weaker():
    notes = {line.split()[1]: line for line in arena("doctor").stdout.splitlines() if line.startswith("note")}
    assert "wall clocks" in notes["clocks"]
    assert "swapped out" in notes["memory"]
    assert "needs Linux" in notes["sandbox"]
    assert "can escape" in notes["leftovers"]
