"""Measures a sandboxed ladder's pace beside that of one without the sandbox, in turns."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.harness import ARENA, instant_bot, make_ladder, median_and_range

ROUNDS = 5
WITH_SANDBOX = ["--sandbox", "on"]
# Memory is not monitored either, so that the ratio holds the monitor's cost too.
WITHOUT_SANDBOX = ["--sandbox", "off", "--memory", "0"]


def pace(flags: list[str], bots: list[str], matches: int) -> float:
    """Returns the matches a second of a new ladder that is made with these flags."""
    with tempfile.TemporaryDirectory() as folder:
        make_ladder(Path(folder), bots, *flags)
        command = [*ARENA, "ladder", "run", folder, "--json", "-n", str(matches)]
        began = time.perf_counter()
        run = subprocess.run(command, check=True, capture_output=True)
        if b'"fault":{' in run.stdout:
            raise SystemExit("A bot had a fault, so the figures would mean nothing.")
        return matches / (time.perf_counter() - began)


def compare(name: str, bots: list[str], matches: int) -> None:
    paces = []
    shares = []
    for _ in range(ROUNDS):
        sandboxed = pace(WITH_SANDBOX, bots, matches)
        paces.append(sandboxed)
        shares.append(sandboxed / pace(WITHOUT_SANDBOX, bots, matches))
    print(f"{name}: {median(paces):.0f} sandboxed, {median_and_range(shares, '.0%')} of the pace without", flush=True)


def main() -> None:
    print(f"A ladder's matches a second, start-up included: the median of {ROUNDS} rounds, and their range\n")
    compare("instant bots", [instant_bot()] * 8, matches=1000)
    compare("bundled bots", ["greedy", "reader", "glutton", "random"] * 2, matches=400)


if __name__ == "__main__":
    main()
