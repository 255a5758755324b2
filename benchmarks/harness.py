"""Holds what the benchmarks share: the instant bot, the real command, and a choice of cores."""

import atexit
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median

from benchmarks import linux
from engine.game import Json

ARENA = [sys.executable, "-m", "arena"]


@cache
def instant_bot() -> str:
    """Builds a bot that answers at once, and returns its path.

    It is in C, so that the bare pipe is not slowed by its bots, which would flatter the referee.
    """
    linux.require_linux()
    folder = tempfile.mkdtemp(prefix="honey-arena-bench-")
    atexit.register(shutil.rmtree, folder)
    program = f"{folder}/instant"
    subprocess.run(["cc", "-O2", "-o", program, Path(__file__).with_name("instant_bot.c")], check=True)
    return program


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keeps this process, and all that it starts, to that many cores during the block."""
    cores = linux.own_cores()
    if len(cores) < count:
        sys.exit(f"This benchmark needs {count} cores.")
    linux.keep_to_cores(cores[:count])
    try:
        yield
    finally:
        linux.keep_to_cores(cores)


def make_ladder(folder: Path, bots: Sequence[str], *flags: str) -> None:
    """Makes a ladder with the real commands. `flags` go to `init`, and the bots are named bot-0, bot-1 and so on."""
    subprocess.run([*ARENA, "ladder", "init", folder, *flags], check=True, capture_output=True)
    for number, bot in enumerate(bots):
        command = [*ARENA, "ladder", "add", str(folder), bot, "--name", f"bot-{number}"]
        subprocess.run(command, check=True, capture_output=True)


def median_and_range(values: Sequence[float], form: str) -> str:
    """Writes the values as in "0.98 (0.95 to 1.01)", each number in the format `form`."""
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def fault_kinds(results: Iterable[Json]) -> Counter[str]:
    """Counts the forfeits in these result lines by their kind."""
    kinds: Counter[str] = Counter()
    for result in results:
        kinds.update(seat["fault"]["kind"] for seat in result["seats"] if seat["fault"])
    return kinds


@dataclass(frozen=True)
class Series:
    """What one `arena match` did, and how long it took."""

    seconds: float
    decisions: int
    faults: Counter[str]

    @property
    def rate(self) -> float:
        """The decisions in a second."""
        return self.decisions / self.seconds


def play_series(matches: int, jobs: int, bots: Sequence[str] = (), flags: Sequence[str] = ()) -> Series:
    """Times the whole command, from before it starts until it has exited."""
    bots = bots or [instant_bot()] * 4
    command = [*ARENA, "match", "--json", "--seed", "bench", "-n", str(matches), "-j", str(jobs), *flags, *bots]
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        subprocess.run(command, stdout=output, check=True)
        seconds = time.perf_counter() - began
        output.seek(0)
        results = [json.loads(line) for line in output]
    decisions = sum(result["decisions"] for result in results)
    return Series(seconds, decisions, fault_kinds(results))
