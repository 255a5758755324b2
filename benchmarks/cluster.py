"""Measures two Dask workers beside two local jobs, and how many results the one coordinator can take in."""

import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import linux
from benchmarks.harness import ARENA, instant_bot, make_ladder, on_cores

ROUNDS = 3
WARM_UP_SECONDS = 8
MEASURED_SECONDS = 15


class Reading(NamedTuple):
    """How far a running ladder has come at one moment."""

    matches: int
    moment: float
    cpu_seconds: float


class Pace(NamedTuple):
    """A ladder's matches for each second on the clock, and for each second of the coordinator's CPU."""

    per_second: float
    per_cpu_second: float


@contextmanager
def two_workers() -> Iterator[str]:
    """Runs a scheduler and its workers, and yields its address. Each worker has a core, as each local job has."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    address = f"127.0.0.1:{port}"
    flags = ["--host", "127.0.0.1", "--port", str(port), "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [[sys.executable, "-m", "dask", "scheduler", *flags]]
    for core in linux.own_cores():
        commands.append(["taskset", "-c", str(core), *ARENA, "worker", address, "-j", "1"])
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen(each, stderr=subprocess.DEVNULL)) for each in commands]
        for process in processes:
            stack.callback(process.terminate)
        yield address


def two_readings(run: subprocess.Popen[bytes]) -> list[Reading]:
    """Counts the run's results. It takes a reading after the warm-up and one after the measured time, and stops it."""
    assert run.stdout
    readings: list[Reading] = []
    due = time.perf_counter() + WARM_UP_SECONDS
    for matches, _ in enumerate(run.stdout):
        now = time.perf_counter()
        if len(readings) < 2 and now > due:
            readings.append(Reading(matches, now, linux.cpu_seconds(run.pid)))
            due += MEASURED_SECONDS
            if len(readings) == 2:
                run.terminate()
    return readings


def pace(bots: list[str], *flags: str) -> Pace:
    """Measures a new ladder of these bots once it is under way."""
    with tempfile.TemporaryDirectory() as folder:
        make_ladder(Path(folder), bots, "--players", "4")
        command = [*ARENA, "ladder", "run", folder, "--json", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            first, last = two_readings(run)
    matches = last.matches - first.matches
    return Pace(matches / (last.moment - first.moment), matches / (last.cpu_seconds - first.cpu_seconds))


def compare(name: str, bots: list[str]) -> None:
    """Measures local jobs and workers in turn, and prints what the workers did."""
    paces = []
    shares = []
    for _ in range(ROUNDS):
        local = pace(bots, "-j", "2")
        with two_workers() as address:
            remote = pace(bots, "--scheduler", address)
        paces.append(remote)
        shares.append(remote.per_second / local.per_second)
    rate = median(each.per_second for each in paces)
    capacity = median(each.per_cpu_second for each in paces)
    spread = f"{median(shares):.0%} of -j 2 ({min(shares):.0%} to {max(shares):.0%})"
    print(f"{name}: two workers play {rate:.0f} a second, {spread}")
    print(f"  a core of the coordinator takes in {capacity:,.0f}: {2 * capacity / rate:.0f} such jobs", flush=True)


def main() -> None:
    print(f"Sandboxed four-seat ladders on two cores: the median of {ROUNDS} rounds, and their range\n")
    with on_cores(2):
        compare("instant bots", [instant_bot()] * 4)
        compare("bundled bots", ["greedy", "reader", "glutton", "random"])


if __name__ == "__main__":
    main()
