"""Measures a ladder of 4,000 bots and 1,000,000 matches, beside one a tenth that size.

A child's peak memory counts its parent's. So this process stays small: whatever is large is imported and done in a
helper process.
"""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks import linux
from benchmarks.harness import ARENA

REPEATS = 3
PAIRINGS = 2000
RESULTS_AFTER_REFIT = 100


class Size(NamedTuple):
    """The size of a generated ladder."""

    bots: int
    matches: int


SMALL = Size(400, 100_000)
LARGE = Size(4000, 1_000_000)


class Timed(NamedTuple):
    """What one command cost, and what it printed."""

    seconds: float
    peak_megabytes: float
    output: bytes


def timed(*words: object) -> Timed:
    began = time.perf_counter()
    with subprocess.Popen([*ARENA, *map(str, words)], stdout=subprocess.PIPE) as run:
        assert run.stdout
        output = run.stdout.read()
        peak_megabytes = linux.wait_for_peak_megabytes(run)
    if run.returncode:
        raise SystemExit(f"{words} failed")
    return Timed(time.perf_counter() - began, peak_megabytes, output)


def median_seconds(*words: object) -> float:
    return median(timed(*words).seconds for _ in range(REPEATS))


def generate(folder: Path, size: Size) -> dict[str, float]:
    from benchmarks.generated import build_ladder

    return build_ladder(folder, size.bots, size.matches)


def pairing_microseconds(folder: Path) -> float:
    """Times the matchmaker as it chooses one table and takes in its result."""
    from arena.competition.ladders.folder import Ladder
    from arena.competition.ladders.run import matchmaker_for

    with Ladder(folder) as ladder:
        matchmaker = matchmaker_for(ladder)
        matchmaker.set_pool(list(ladder.playing()))
    began = time.perf_counter()
    for _ in range(PAIRINGS):
        table = matchmaker.pair()
        matchmaker.record(tuple((bot, rank) for rank, bot in enumerate(table, 1)))
    return (time.perf_counter() - began) / PAIRINGS * 1e6


def longest_wait_ms(folder: Path) -> float:
    """Finds the longest gap between two results, from a run's start until its refit in the background has landed."""
    standings_file = folder / "standings.json"
    written_before = standings_file.stat().st_mtime
    moments = []
    results_since_refit = 0
    command = [*ARENA, "ladder", "run", str(folder), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
        assert run.stdout
        for _ in run.stdout:
            moments.append(time.perf_counter())
            if standings_file.stat().st_mtime != written_before:
                results_since_refit += 1
            if results_since_refit == RESULTS_AFTER_REFIT:
                run.terminate()
    return 1000 * max(later - earlier for earlier, later in pairwise(moments))


def rate_its_export(folder: Path) -> Timed:
    exported = folder / "results.jsonl"
    with exported.open("wb") as file:
        subprocess.run([*ARENA, "ladder", "export", folder], stdout=file, check=True)
    return timed("rate", exported, "--json")


def measure(size: Size) -> dict[str, float]:
    """Returns each figure for a ladder of this size, under its label."""
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1) as helper:
        folder = Path(name)
        truth = helper.submit(generate, folder, size).result()
        refits = [timed("ladder", "standings", folder, "--json", "--refit") for _ in range(REPEATS)]
        standings = json.loads(refits[0].output)
        coverage = fmean(each["low"] <= truth[each["bot"]] <= each["high"] for each in standings)
        rating = rate_its_export(folder)
        return {
            "rate on its export, s": rating.seconds,
            "rate on its export, peak MB": rating.peak_megabytes,
            "refit, s": median(each.seconds for each in refits),
            "refit, peak MB": max(each.peak_megabytes for each in refits),
            "intervals that hold the truth, %": 100 * coverage,
            "standings as a table, s": median_seconds("ladder", "standings", folder),
            "standings as JSON, s": median_seconds("ladder", "standings", folder, "--json"),
            "a pairing and its result, µs": helper.submit(pairing_microseconds, folder).result(),
            "longest wait during a refit, ms": longest_wait_ms(folder),
        }


def main() -> None:
    small = measure(SMALL)
    large = measure(LARGE)
    titles = [f"{size.bots:,}, {size.matches:,}" for size in (SMALL, LARGE)]
    print(f"{'bots, matches':34}{titles[0]:>18}{titles[1]:>18}   ratio")
    for name in small:
        print(f"{name:34}{small[name]:18,.2f}{large[name]:18,.2f}{large[name] / small[name]:8.1f}")


if __name__ == "__main__":
    main()
