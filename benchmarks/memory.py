"""Measures the referee's memory after 1,000 matches and after 100,000, within one run."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from arena.system.linux.procfs import ProcessTree, read_proc
from benchmarks.harness import ARENA, instant_bot, make_ladder

CHECKPOINTS = (1000, 100_000)


class Reading(NamedTuple):
    """The megabytes of the referee, and of its launcher and the bots' supervisors together."""

    referee: float
    helpers: float


def megabytes(pid: int, kind: bytes) -> float:
    """Reads one kind of memory: `Rss:` is all that is resident, and `Pss:` divides what processes share among them."""
    lines = read_proc(f"{pid}/smaps_rollup").splitlines()
    kilobytes = sum(int(line.split()[1]) for line in lines if line.startswith(kind))
    return kilobytes / 1024


def take_reading(referee: int) -> Reading:
    # A supervisor is forked from the launcher, and so has the same command line.
    helpers = [pid for pid in ProcessTree(referee).members() if b"launcher" in read_proc(f"{pid}/cmdline")]
    return Reading(megabytes(referee, b"Rss:"), sum(megabytes(pid, b"Pss:") for pid in helpers))


def measure(name: str, words: list[str]) -> str:
    """Runs the command up to the last checkpoint, and returns its row of the report."""
    readings = []
    command = [*ARENA, *words, "--json", "-j", "1"]
    # It is stopped after the last checkpoint, so that it is still there to be measured.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        assert run.stdout
        for count, _ in enumerate(run.stdout, 1):
            if count in CHECKPOINTS:
                readings.append(take_reading(run.pid))
            if count == CHECKPOINTS[-1]:
                run.terminate()
    first, last = readings
    growth = last.referee / first.referee
    return f"{name:12}{first.referee:10.1f}{last.referee:10.1f}{growth:8.2f}{last.helpers:28.1f}"


def main() -> None:
    bot = instant_bot()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        make_ladder(Path(folder), [bot] * 4, "--players", "2", "--sandbox", "off")
        runs = {"match": ["match", "-n", "1000000", bot, bot], "ladder run": ["ladder", "run", folder]}
        print("Resident memory of the referee in MB, at two seats\n")
        print(
            f"{'':12}{CHECKPOINTS[0]:10,}{CHECKPOINTS[1]:10,}{'ratio':>8}{'launcher and supervisors':>28}", flush=True
        )
        for line in pool.map(measure, runs.keys(), runs.values()):
            print(line)


if __name__ == "__main__":
    main()
