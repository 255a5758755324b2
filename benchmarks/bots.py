"""The bundled bots, head to head, with seats taken in turn."""

import json
import math
import subprocess
from statistics import fmean

from arena.series import points_of
from benchmarks.harness import ARENA

PAIRINGS = (
    ("greedy", "random", "1s", 4000),
    ("glutton", "greedy", "1s", 2000),
    ("reader", "greedy", "1s", 2000),
    ("search", "greedy", "5ms", 600),
    ("search", "greedy", "20ms", 600),
    ("search", "greedy", "100ms", 300),
)


def main() -> None:
    print("bot      rival   move time  matches  score (95%)    faults")
    for bot, rival, move_time, matches in PAIRINGS:
        # Only one seat thinks, so two jobs still leave it a core.
        flags = ["--json", "--rotate", "--seed", "bots", "-j", "2", "-n", str(matches), "--move-time", move_time]
        lines = subprocess.run([*ARENA, "match", *flags, bot, rival], check=True, capture_output=True).stdout
        results = [json.loads(line) for line in lines.splitlines()]
        score = fmean(points_of(index % 2, result["ranks"]) for index, result in enumerate(results))
        margin = 1.96 * math.sqrt(score * (1 - score) / matches)
        faults = sum(bool(seat["fault"]) for result in results for seat in result["seats"])
        print(f"{bot:9}{rival:8}{move_time:>9}{matches:9}  {score:.1%} ±{margin:.1%}{faults:8}", flush=True)


if __name__ == "__main__":
    main()
