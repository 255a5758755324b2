"""The referee's memory after 1,000 matches and after 100,000, within one run."""

import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from arena.system.linux.procfs import ProcessTree, read_proc
from benchmarks.harness import ARENA, instant_bot

CHECKPOINTS = (1000, 100_000)


def megabytes(pid: int, kind: bytes) -> float:
    lines = read_proc(f"{pid}/smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(kind)) / 1024


def measure(name: str, words: list[str]) -> str:
    readings = []
    # It is stopped after the last checkpoint, so that it is still there to be measured.
    with subprocess.Popen(
        [*ARENA, *words, "--json", "-j", "1"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        assert run.stdout
        for count, _ in enumerate(run.stdout, 1):
            if count in CHECKPOINTS:
                helpers = [pid for pid in ProcessTree(run.pid).members() if b"launcher" in read_proc(f"{pid}/cmdline")]
                readings.append((megabytes(run.pid, b"Rss:"), sum(megabytes(pid, b"Pss:") for pid in helpers)))
            if count == CHECKPOINTS[-1]:
                run.terminate()
    first, last = readings
    return f"{name:12}{first[0]:10.1f}{last[0]:10.1f}{last[0] / first[0]:8.2f}{last[1]:24.1f}"


def main() -> None:
    bot = instant_bot()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor() as pool:
        folder = str(Path(name) / "ladder")
        for words in (
            ["init", folder, "--players", "2", "--sandbox", "off"],
            *(["add", folder, bot, "--name", each] for each in "abcd"),
        ):
            subprocess.run([*ARENA, "ladder", *words], check=True, capture_output=True)
        runs = {"match": ["match", "-n", "1000000", bot, bot], "ladder run": ["ladder", "run", folder]}
        print("Resident memory of the referee in MB, at two seats\n")
        print(f"{'':12}{CHECKPOINTS[0]:10,}{CHECKPOINTS[1]:10,}{'ratio':>8}{'launcher and keepers':>24}", flush=True)
        for line in pool.map(measure, runs.keys(), runs.values()):
            print(line)


if __name__ == "__main__":
    main()
