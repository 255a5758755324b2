"""Measures the decisions a second of whole four-seat matches, beside the bare pipe and a rival referee.

A shared machine's speed drifts. So each round measures everything in turn, and the ratios are taken within it.
"""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks import linux
from benchmarks.bare_pipe import round_trips_a_second
from benchmarks.harness import median_and_range, on_cores, play_series

ROUNDS = 5
MATCHES_PER_JOB = 3000
RIVAL_PYTHON = Path(__file__).parents[1] / ".venv-rival" / "bin" / "python"


def kaggle(way: str) -> float:
    """Returns the rival's decisions a second, with its agents reached in that way: `in-process` or `http`."""
    command = [str(RIVAL_PYTHON), "-P", str(Path(__file__).with_name("kaggle_rps.py")), way]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    # Its library prints remarks of its own first.
    return float(output.split()[-1])


def separate_runs() -> float:
    """Runs two commands that share nothing, each on a core. That is the most that two jobs could get here."""

    def on_core(core: int) -> float:
        linux.keep_to_cores([core])
        return play_series(MATCHES_PER_JOB, 1).rate

    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(on_core, linux.own_cores()))


def one_round() -> dict[str, float]:
    """Returns the decisions a second of everything that is compared, under its label."""
    with on_cores(1):
        rates = {"kaggle-environments, in process": kaggle("in-process"), "kaggle-environments, HTTP": kaggle("http")}
        bare_before = round_trips_a_second()
        one_job = play_series(MATCHES_PER_JOB, 1)
        rates["arena -j 1, Munchkin Panic"] = play_series(MATCHES_PER_JOB // 3, 1, flags=["--game", "siege"]).rate
        rates["bare pipe"] = (bare_before + round_trips_a_second()) / 2
    with on_cores(2):
        two_jobs = play_series(2 * MATCHES_PER_JOB, 2)
        rates["two separate runs, two cores"] = separate_runs()
    faults = one_job.faults + two_jobs.faults
    if faults:
        raise SystemExit(f"The instant bots had faults, so the figures would mean nothing: {faults}")
    return {**rates, "arena -j 1": one_job.rate, "arena -j 2, two cores": two_jobs.rate}


def main() -> None:
    linux.require_linux()
    if not RIVAL_PYTHON.exists():
        raise SystemExit("Install the rival first: make .venv-rival/installed")
    rounds = [one_round() for _ in range(ROUNDS)]

    def ratio(name: str, base: str, form: str) -> str:
        return median_and_range([rates[name] / rates[base] for rates in rounds], form)

    print(f"Speed, on one core unless stated: the median of {ROUNDS} rounds, and their range\n")
    print(f"{'':32}{'decisions/s':>12}  share of the bare pipe")
    for name in sorted(rounds[0], key=lambda name: -rounds[0][name]):
        print(f"{name:32}{median(rates[name] for rates in rounds):12,.0f}  {ratio(name, 'bare pipe', '.2%')}")
    print(f"\n-j 2 over -j 1: {ratio('arena -j 2, two cores', 'arena -j 1', '.2f')}")
    print(f"two separate runs over -j 1: {ratio('two separate runs, two cores', 'arena -j 1', '.2f')}")
    print(f"-j 1 over kaggle-environments in process: {ratio('arena -j 1', 'kaggle-environments, in process', '.1f')}")


if __name__ == "__main__":
    main()
