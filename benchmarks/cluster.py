"""Two Dask workers beside two local jobs, and how many results the one coordinator can take in."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

from arena.system.linux.procfs import stat_fields
from benchmarks.harness import ARENA, instant_bot, on_cores

ROUNDS = 3
SETTLE, SPELL = 8, 15


@contextmanager
def two_workers() -> Iterator[str]:
    """The scheduler's address. Each worker has a core, as each local job has."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [[sys.executable, "-m", "dask", "scheduler", *flags]]
    commands += [
        ["taskset", "-c", str(core), *ARENA, "worker", f"127.0.0.1:{port}", "-j", "1"]
        for core in os.sched_getaffinity(0)
    ]
    with ExitStack() as stack:
        processes = [stack.enter_context(subprocess.Popen(each, stderr=subprocess.DEVNULL)) for each in commands]
        for process in processes:
            stack.callback(process.terminate)
        yield f"127.0.0.1:{port}"


def cpu_seconds(pid: int) -> float:
    return sum(map(int, stat_fields(str(pid))[11:13])) / os.sysconf("SC_CLK_TCK")


def pace(bots: list[str], *flags: str) -> tuple[float, float]:
    """Once under way: matches a second, and matches for each second of the coordinator's CPU."""
    with tempfile.TemporaryDirectory() as folder:
        for words in (
            ["init", folder, "--players", "4"],
            *(["add", folder, bot, "--name", str(n)] for n, bot in enumerate(bots)),
        ):
            subprocess.run([*ARENA, "ladder", *words], check=True, capture_output=True)
        command = [*ARENA, "ladder", "run", folder, "--json", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            assert run.stdout
            marks: list[tuple[int, float, float]] = []
            began = time.perf_counter()
            for count, _ in enumerate(run.stdout):
                if len(marks) < 2 and (now := time.perf_counter()) > began + SETTLE + SPELL * len(marks):
                    marks.append((count, now, cpu_seconds(run.pid)))
                    if len(marks) == 2:
                        run.terminate()
    matches, seconds, cpu = (last - first for first, last in zip(*marks, strict=True))
    return matches / seconds, matches / cpu


def main() -> None:
    print(f"Sandboxed four-seat ladders on two cores: the median of {ROUNDS} rounds, and their range\n")
    pools = {"instant bots": [instant_bot()] * 4, "bundled bots": ["greedy", "reader", "glutton", "random"]}
    with on_cores(2):
        for name, bots in pools.items():
            rounds = []
            for _ in range(ROUNDS):
                local, _ = pace(bots, "-j", "2")
                with two_workers() as address:
                    rounds.append((*pace(bots, "--scheduler", address), local))
            shares = [each[0] / each[2] for each in rounds]
            rate, intake = (median(each[column] for each in rounds) for column in (0, 1))
            spread = f"{median(shares):.0%} of -j 2 ({min(shares):.0%} to {max(shares):.0%})"
            print(f"{name}: two workers play {rate:.0f} a second, {spread}")
            print(f"  a core of the coordinator takes in {intake:,.0f}: {2 * intake / rate:.0f} such jobs", flush=True)


if __name__ == "__main__":
    main()
