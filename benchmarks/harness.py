"""What the benchmarks share: the instant bot, the real command, and a choice of cores."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ARENA = [sys.executable, "-m", "arena"]


@cache
def instant_bot() -> str:
    """In C, so that the bare pipe is not slowed by its bots, which would flatter the referee."""
    folder = tempfile.mkdtemp(prefix="honey-arena-bench-")
    atexit.register(shutil.rmtree, folder)
    program = f"{folder}/instant"
    subprocess.run(["cc", "-O2", "-o", program, Path(__file__).with_name("instant_bot.c")], check=True)
    return program


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """This process, and all that it starts, keeps to that many cores."""
    cores = os.sched_getaffinity(0)
    if len(cores) < count:
        sys.exit(f"This benchmark needs {count} cores.")
    os.sched_setaffinity(0, sorted(cores)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@dataclass(frozen=True)
class Series:
    seconds: float
    decisions: int
    faults: Counter[str]

    @property
    def rate(self) -> float:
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
    faults = Counter(seat["fault"]["kind"] for result in results for seat in result["seats"] if seat["fault"])
    return Series(seconds, sum(result["decisions"] for result in results), faults)
