"""The referee's pace on Linux beside that of an earlier commit: `python -m benchmarks.release [COMMIT]`.

By default the commit is the first release. Both run on the same Python and libraries. A shared machine's speed drifts,
so each round runs the old code, the new, the new again and the old again, and the ratio is taken within the round.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from arena.system.which import PORTABLE_VARIABLE
from benchmarks.harness import instant_bot, on_cores

FIRST_RELEASE = "29b496c"
ROUNDS = 5
ROOT = Path(__file__).parents[1]


class Checkout:
    """The `arena` command of the code in one folder."""

    def __init__(self, folder: Path, portable: bool = False) -> None:
        self._environment = {**os.environ, "PYTHONPATH": str(folder), PORTABLE_VARIABLE: "1" if portable else "0"}
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def run(self, *words: object) -> list[str]:
        """Returns the lines that the command prints."""
        command = [sys.executable, "-P", "-m", "arena", *map(str, words)]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True, check=True)
        return done.stdout.splitlines()

    def pace(self, *words: object) -> float:
        """The decisions a second of a command that plays matches, with its start included."""
        began = time.perf_counter()
        lines = self.run(*words, "--json")
        seconds = time.perf_counter() - began
        results = [json.loads(line) for line in lines]
        if any(seat["fault"] for result in results for seat in result["seats"]):
            sys.exit("The instant bots had faults, so the figures would mean nothing.")
        return float(sum(result["decisions"] for result in results)) / seconds


def series(*flags: object) -> Callable[[Checkout], float]:
    """Measures four instant bots in `arena match`."""
    return lambda checkout: checkout.pace("match", "--seed", "bench", *flags, *[instant_bot()] * 4)


def ladder(checkout: Checkout) -> float:
    """Measures a new ladder of four instant bots."""
    with tempfile.TemporaryDirectory() as folder:
        checkout.run("ladder", "init", folder, "--sandbox", "off", "--players", 4)
        for name in "abcd":
            checkout.run("ladder", "add", folder, instant_bot(), "--name", name)
        return checkout.pace("ladder", "run", folder, "-n", 500, "-j", 1)


def compare(title: str, measure: Callable[[Checkout], float], old: Checkout, new: Checkout) -> None:
    """Prints the new pace as a share of the old."""
    ratios = []
    for _ in range(ROUNDS):
        old_first, new_first, new_again, old_again = map(measure, (old, new, new, old))
        ratios.append((new_first + new_again) / (old_first + old_again))
    print(f"{title:44}{median(ratios):.0%} ({min(ratios):.0%} to {max(ratios):.0%})", flush=True)


def main() -> None:
    """Unpacks the commit, and compares each way of playing."""
    commit = sys.argv[1] if len(sys.argv) > 1 else FIRST_RELEASE
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        old = Checkout(Path(folder))
        new = Checkout(ROOT)
        # Python compiles each module at its first use, which must not be timed.
        for checkout in (old, new):
            ladder(checkout)
            series("-n", 2, "-j", 2, "--game", "siege")(checkout)
        print(f"The pace as a share of that of {commit}: the median of {ROUNDS} rounds, and their range\n")
        with on_cores(1):
            compare("arena match -j 1, Proper Honey", series("-n", 800, "-j", 1), old, new)
            compare("arena match -j 1, Munchkin Panic", series("-n", 250, "-j", 1, "--game", "siege"), old, new)
            compare("arena ladder run -j 1", ladder, old, new)
        with on_cores(2):
            compare("arena match -j 2, two cores", series("-n", 1200, "-j", 2), old, new)
        with on_cores(1):
            compare("the portable side, over today's Linux side", series("-n", 200, "-j", 1), new, Checkout(ROOT, True))


if __name__ == "__main__":
    main()
