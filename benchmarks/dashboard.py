"""Times the dashboard in a real pseudo-terminal, on a ladder of 1,000 bots and 100,000 matches that runs flat out."""

import os
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from arena.competition.ladders.folder import Ladder
from benchmarks import linux
from benchmarks.generated import build_ladder
from benchmarks.harness import ARENA, median_and_range

BOTS = 1000
MATCHES = 100_000
ROUNDS = 3
MEASURED_SECONDS = 30
KEY_PRESSES = 40
ROWS = 40
COLUMNS = 120
_PATIENCE_SECONDS = 30


class Round(NamedTuple):
    """What one opening of the dashboard measured."""

    seconds_to_open: float
    seconds_to_ratings: float
    key_seconds: list[float]
    # The ladder's pace with the dashboard open, over its pace without.
    pace_share: float


@contextmanager
def watching(folder: Path) -> Iterator[int]:
    """Runs `arena watch`, and yields the descriptor from which to read its screen."""
    ours, theirs = linux.open_terminal(ROWS, COLUMNS)
    environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": str(COLUMNS), "LINES": str(ROWS)}
    command = [*ARENA, "watch", str(folder)]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, start_new_session=True
    ) as watch:
        os.close(theirs)
        try:
            yield ours
        finally:
            watch.kill()
            os.close(ours)


def read_some(terminal: int) -> bytes:
    readable, _, _ = select.select([terminal], [], [], 0.1)
    return os.read(terminal, 1 << 16) if readable else b""


def seconds_until(terminal: int, words: bytes) -> float:
    began = time.perf_counter()
    seen = b""
    while words not in seen:
        if time.perf_counter() - began > _PATIENCE_SECONDS:
            raise SystemExit(f"The dashboard never showed {words!r}.")
        # The words may be split between two reads.
        seen = seen[-100:] + read_some(terminal)
    return time.perf_counter() - began


def keep_reading(terminal: int, seconds: float) -> None:
    """Waits, without letting the terminal fill up, which would stop the dashboard."""
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        read_some(terminal)


def stored_matches(folder: Path) -> int:
    with Ladder(folder) as ladder:
        return ladder.store.match_count()


def time_a_key(terminal: int) -> float:
    os.write(terminal, b"j")
    seconds = seconds_until(terminal, b" of 1,000")
    keep_reading(terminal, 0.1)
    return seconds


def one_round(folder: Path) -> Round:
    """Counts the running ladder's matches without the dashboard and then with it, and times the dashboard."""
    before = stored_matches(folder)
    time.sleep(MEASURED_SECONDS)
    played_alone = stored_matches(folder) - before
    with watching(folder) as terminal:
        seconds_to_open = seconds_until(terminal, b"Standings")
        seconds_to_ratings = seconds_to_open + seconds_until(terminal, b"1 of 1,000")
        before = stored_matches(folder)
        keep_reading(terminal, MEASURED_SECONDS)
        played_watched = stored_matches(folder) - before
        key_seconds = [time_a_key(terminal) for _ in range(KEY_PRESSES)]
    return Round(seconds_to_open, seconds_to_ratings, key_seconds, played_watched / played_alone)


def rounds_while_running(folder: Path) -> list[Round]:
    with subprocess.Popen([*ARENA, "ladder", "run", folder, "--json"], stdout=subprocess.DEVNULL) as run:
        try:
            while stored_matches(folder) < MATCHES + 100 and run.poll() is None:
                time.sleep(1)
            return [one_round(folder) for _ in range(ROUNDS)]
        finally:
            run.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_ladder(folder, BOTS, MATCHES)
        with watching(folder) as terminal:
            idle = seconds_until(terminal, b"1 of 1,000")
        rounds = rounds_while_running(folder)
    key_ms = []
    for each in rounds:
        key_ms += [1000 * seconds for seconds in each.key_seconds]
    print(f"The dashboard, with {BOTS:,} bots and {MATCHES:,} matches: the median of {ROUNDS} rounds\n")
    print(f"ratings on screen, ladder idle   {idle:.2f} s")
    print(f"first screen, ladder running     {median(each.seconds_to_open for each in rounds):.2f} s")
    print(f"ratings on screen                {median(each.seconds_to_ratings for each in rounds):.2f} s")
    print(f"a key's answer                   {median(key_ms):.0f} ms, worst {max(key_ms):.0f} ms")
    print(f"the ladder's pace, watched/alone {median_and_range([each.pace_share for each in rounds], '.2f')}")


if __name__ == "__main__":
    main()
