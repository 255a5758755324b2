"""The bundled bots, head to head, with seats taken in turn."""

import json
import math
import subprocess
import sys
from statistics import fmean

from arena.model.series import points_of
from benchmarks.harness import ARENA

# The game, the bot, its rivals, the move time and the matches.
PAIRINGS = (
    ("honey", "greedy", ["random"], "1s", 4000),
    ("honey", "glutton", ["greedy"], "1s", 2000),
    ("honey", "reader", ["greedy"], "1s", 2000),
    ("honey", "search", ["greedy"], "5ms", 600),
    ("honey", "search", ["greedy"], "20ms", 600),
    ("honey", "search", ["greedy"], "100ms", 300),
    ("siege", "greedy", ["random"], "1s", 600),
    ("siege", "search", ["greedy"], "20ms", 200),
    ("siege", "search", ["greedy"] * 3, "20ms", 200),
)


def main() -> None:
    print("game   bot      rivals     move time  matches  score (95%)    faults")
    for game, bot, rivals, move_time, matches in PAIRINGS:
        if game not in (sys.argv[1:] or [game]):
            continue
        # Only one seat thinks, so two jobs still leave it a core.
        flags = ["--json", "--rotate", "--seed", "bots", "-j", "2", "-n", str(matches), "--move-time", move_time]
        command = [*ARENA, "match", "--game", game, *flags, bot, *rivals]
        lines = subprocess.run(command, check=True, capture_output=True).stdout
        results = [json.loads(line) for line in lines.splitlines()]
        score = fmean(points_of([seat["bot"] for seat in each["seats"]].index(bot), each["ranks"]) for each in results)
        margin = 1.96 * math.sqrt(score * (1 - score) / matches)
        faults = sum(bool(seat["fault"]) for result in results for seat in result["seats"])
        table = f"{game:7}{bot:9}{len(rivals)} {rivals[0]:9}{move_time:>9}"
        print(f"{table}{matches:9}  {score:.1%} ±{margin:.1%}{faults:8}", flush=True)


if __name__ == "__main__":
    main()
