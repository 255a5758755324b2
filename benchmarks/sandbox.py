"""A sandboxed ladder's pace beside that of one without, in turns."""

import subprocess
import tempfile
import time
from statistics import median

from benchmarks.harness import ARENA, instant_bot

ROUNDS = 5


def pace(sandbox: str, bots: list[str], matches: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        # Without the sandbox there is no gauge either, so that the ratio holds its cost too.
        setting = ["init", folder, "--sandbox", sandbox, *(["--memory", "0"] if sandbox == "off" else [])]
        for words in (setting, *(["add", folder, bot, "--name", str(number)] for number, bot in enumerate(bots))):
            subprocess.run([*ARENA, "ladder", *words], check=True, capture_output=True)
        began = time.perf_counter()
        run = subprocess.run(
            [*ARENA, "ladder", "run", folder, "--json", "-n", str(matches)], check=True, capture_output=True
        )
        if b'"fault":{' in run.stdout:
            raise SystemExit("A bot had a fault, so the figures would mean nothing.")
        return matches / (time.perf_counter() - began)


def main() -> None:
    print(f"A ladder's matches a second, start-up included: the median of {ROUNDS} rounds, and their range\n")
    pools = {
        "instant bots": ([instant_bot()] * 8, 1000),
        "bundled bots": (["greedy", "reader", "glutton", "random"] * 2, 400),
    }
    for name, (bots, matches) in pools.items():
        rounds = [(pace("on", bots, matches), pace("off", bots, matches)) for _ in range(ROUNDS)]
        shares = [inside / outside for inside, outside in rounds]
        spread = f"{median(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})"
        print(f"{name}: {median(each[0] for each in rounds):.0f} sandboxed, {spread} of the pace without", flush=True)


if __name__ == "__main__":
    main()
