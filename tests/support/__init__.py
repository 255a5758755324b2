import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import trio
from click.testing import CliRunner

from arena.cli.ladder import init
from arena.competition.ladders.folder import Ladder
from arena.model.match import Limits, MatchRequest
from arena.model.program import Program
from arena.model.ruleset import choose_ruleset
from arena.programs.finding import find_bot, prepare
from arena.referee.play import play_match
from arena.referee.process_pool import open_process_pool

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests" / "stored"
UNRULY = ROOT / "tests" / "support" / "bots" / "unruly.py"
ARENA = [sys.executable, "-m", "arena"]
HONEY = choose_ruleset("honey")
# Set to a fresh value for each test, and so inherited by exactly the processes that the test started.
MARK = "ARENA_TEST_MARK"


def descendants():
    """The command line of each living process that this test started, by its id."""
    mark = f"{MARK}={os.environ[MARK]}".encode()
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if mark in (folder / "environ").read_bytes():
                found[int(folder.name)] = (folder / "cmdline").read_bytes().decode(errors="replace")
    return found


def eventually(condition, complaint="it never happened", seconds=15, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, complaint
        time.sleep(pause)
    return value


def arena(*words, status=0, **options):
    done = subprocess.run([*ARENA, *map(str, words)], capture_output=True, text=True, timeout=240, **options)
    assert done.returncode == status, done.stdout + done.stderr
    if status:
        assert not any(
            line.lstrip(" +").startswith(("Traceback", "Exception Group")) for line in done.stderr.split("\n")
        )
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@contextmanager
def started(*words, **options):
    """The command in the background, in a process group of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    with subprocess.Popen([*ARENA, *map(str, words)], text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def unruly(habit, *details):
    return Program(habit, (sys.executable, "-S", str(UNRULY), habit, *map(str, details)))


def unruly_command(habit, *details):
    return shlex.join(unruly(habit, *details).command)


def bundled(name):
    return prepare(find_bot(name))


def request(*programs, seed="test", keep_logs=False, game="honey", **limits):
    programs = tuple(bundled(each) if isinstance(each, str) else each for each in programs)
    return MatchRequest(
        HONEY if game == "honey" else choose_ruleset(game, seats=len(programs)),
        seed,
        programs,
        Limits(**limits),
        keep_logs,
    )


def play_each(requests):
    async def main():
        async with open_process_pool() as pool:
            return [await play_match(each, pool) for each in requests]

    return trio.run(main)


def play(*programs, **options):
    return play_each([request(*programs, **options)])[0]


def needs(tool):
    """CI installs every tool. Elsewhere, a contributor need not have five toolchains."""
    if not shutil.which(tool) and not os.environ.get("CI"):
        pytest.skip(f"{tool} is not installed")


def faults(record):
    return [seat.fault and seat.fault.kind for seat in record.seats]


def stated_faults(result_lines):
    """Each seat's fault, in every result that a command printed with --json."""
    return [seat["fault"] for result in json_lines(result_lines) for seat in result["seats"]]


def make_ladder(folder, bots=("random", "greedy", "glutton"), *flags):
    # In this process, since hundreds of tests begin here.
    made = CliRunner().invoke(init, list(map(str, [folder, "--sandbox", "off", *flags])), catch_exceptions=False)
    assert made.exit_code == 0, made.output
    with Ladder(folder) as ladder:
        for bot in bots:
            name, text = bot if isinstance(bot, tuple) else (bot, bot)
            ladder.add(find_bot(text), name)
    return folder
