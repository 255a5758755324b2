"""Counts false timeouts: bots that need under a millisecond get 50 ms and no bank, on two overfull cores."""

from benchmarks.harness import on_cores, play_series

MATCHES = 20_000
JOBS = 4


def main() -> None:
    with on_cores(2):
        series = play_series(MATCHES, JOBS, ["greedy", "random", "reader"], ["--move-time", "50ms", "--bank", "0"])
    print(f"False timeouts in {MATCHES:,} matches, {JOBS} at once on two cores, at 50 ms a move with no bank\n")
    print(f"{series.faults['timeout']} timeouts and {series.faults.total()} faults in {series.decisions:,} decisions")


if __name__ == "__main__":
    main()
