"""A ladder of 4,000 bots and 1,000,000 matches, beside one a tenth that size."""

import json
import os
import subprocess
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

from benchmarks.harness import ARENA

SIZES = ((400, 100_000), (4000, 1_000_000))


def timed(*words: object) -> tuple[float, float, bytes]:
    """The command's seconds, its peak MB and its output."""
    began = time.perf_counter()
    with subprocess.Popen([*ARENA, *map(str, words)], stdout=subprocess.PIPE) as run:
        assert run.stdout
        said = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
        run.returncode = status
    if status:
        raise SystemExit(f"{words} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024, said


def generate(folder: Path, bots: int, matches: int) -> dict[str, float]:
    from benchmarks.generated import build_ladder

    return build_ladder(folder, bots, matches)


def pairing_microseconds(folder: Path) -> float:
    from arena.competition.ladders.folder import Ladder
    from arena.competition.ladders.run import matchmaker_for

    with Ladder(folder) as ladder:
        matchmaker = matchmaker_for(ladder)
        matchmaker.set_pool(list(ladder.playing()))
    began = time.perf_counter()
    for _ in range(2000):
        matchmaker.record(tuple((bot, rank) for rank, bot in enumerate(matchmaker.pair(), 1)))
    return (time.perf_counter() - began) / 2000 * 1e6


def longest_wait(folder: Path) -> float:
    """Between two results, in ms, from the start of a run until its refit in the background has landed."""
    kept, moments = (folder / "standings.json").stat().st_mtime, []
    with subprocess.Popen(
        [*ARENA, "ladder", "run", folder, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        assert run.stdout
        left = 100
        for _ in run.stdout:
            moments.append(time.perf_counter())
            if not (left := left - ((folder / "standings.json").stat().st_mtime != kept)):
                run.terminate()
    return 1000 * max(later - earlier for earlier, later in pairwise(moments))


def measure(bots: int, matches: int) -> dict[str, float]:
    # In a process of its own, since a child's peak memory counts its parent's.
    with tempfile.TemporaryDirectory() as name, ProcessPoolExecutor(1) as aside:
        truth = aside.submit(generate, folder := Path(name), bots, matches).result()
        refits = [timed("ladder", "standings", folder, "--json", "--refit") for _ in range(3)]
        with (folder / "results.jsonl").open("wb") as exported:
            subprocess.run([*ARENA, "ladder", "export", folder], stdout=exported, check=True)
        rate_seconds, rate_megabytes, _ = timed("rate", folder / "results.jsonl", "--json")
        return {
            "rate on its export, s": rate_seconds,
            "rate on its export, peak MB": rate_megabytes,
            "refit, s": median(each[0] for each in refits),
            "refit, peak MB": max(each[1] for each in refits),
            "intervals that hold the truth, %": 100
            * fmean(each["low"] <= truth[each["bot"]] <= each["high"] for each in json.loads(refits[0][2])),
            "standings as a table, s": median(timed("ladder", "standings", folder)[0] for _ in range(3)),
            "standings as JSON, s": median(timed("ladder", "standings", folder, "--json")[0] for _ in range(3)),
            "a pairing and its result, µs": aside.submit(pairing_microseconds, folder).result(),
            "longest wait during a refit, ms": longest_wait(folder),
        }


def main() -> None:
    small, large = (measure(*size) for size in SIZES)
    print(f"{'bots, matches':34}" + "".join(f"{f'{bots:,}, {matches:,}':>18}" for bots, matches in SIZES) + "   ratio")
    for name in small:
        print(f"{name:34}{small[name]:18,.2f}{large[name]:18,.2f}{large[name] / small[name]:8.1f}")


if __name__ == "__main__":
    main()
