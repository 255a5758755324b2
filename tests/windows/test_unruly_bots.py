"""A bot gets the same verdict as on Linux, and leaves nothing behind."""

import shutil
from pathlib import Path

from tests.windows.machines import PATIENT, PROGRAMS, eventually, living_processes, read_replays


def unruly(habit):
    """Makes the folder of a bot with one of the habits in `programs/unruly.py`, and returns its name."""
    folder = Path(habit)
    folder.mkdir()
    shutil.copy(PROGRAMS / "unruly.py", folder)
    (folder / "bot.toml").write_text(f'version = 1\nrun = "{{python}} -S unruly.py {habit}"\n')
    return habit


def seats_after(laptop, *words):
    laptop.arena("match", "--replay", "match.jsonl", *words)
    [replay] = read_replays("match.jsonl")
    return replay["seats"]


def lingering(family):
    return [line for line in living_processes() if f"lingers {family}-" in line]


def test_a_bot_that_hangs_times_out(laptop):
    clocks = ["--start-time", "120", "--move-time", "200ms", "--bank", "3"]
    hanging, other = seats_after(laptop, *clocks, unruly("hangs"), unruly("polite"))
    assert hanging["fault"]["kind"] == "timeout"
    assert other["fault"] is None


def test_a_crash_and_too_much_memory_each_cost_only_their_own_bot(laptop):
    bots = [unruly(habit) for habit in ("raises", "crashes", "has-a-greedy-child", "polite")]
    raising, crashing, greedy, polite = seats_after(laptop, *PATIENT, "--memory", 150, *bots)
    assert raising["fault"]["kind"] == "crash"
    assert "KeyError: 'нет такой карты'" in raising["log"]
    assert crashing["fault"]["kind"] == "crash"
    assert ("an access violation" if laptop.is_windows else "SIGSEGV") in crashing["fault"]["detail"]
    assert "over the limit of 150 MB" in greedy["fault"]["detail"]
    assert polite["fault"] is None


def test_descendants_die_with_their_bot_and_everything_dies_with_a_killed_referee(laptop):
    with laptop.started("match", "-n", 2, "-j", 1, *PATIENT, unruly("breeds"), unruly("polite")) as referee:
        eventually(lambda: Path("breeds/second-child").exists() and Path("breeds/second-orphan").exists())
        assert lingering("first") == []
        assert len(lingering("second")) >= 2
        referee.kill()
        eventually(lambda: not living_processes(), seconds=10)


def test_a_referee_that_dies_while_it_starts_a_bot_leaves_nothing(laptop):
    assert "made" in laptop.python("die_while_starting.py")
    eventually(lambda: not living_processes(), seconds=10)
