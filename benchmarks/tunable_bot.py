"""A bot for Proper Honey whose best values are known. It is `greedy`, but it blunders more the further they are off."""

import json
import random
import sys
from collections.abc import Mapping
from pathlib import Path

BEST = {"a": 0.7, "b": 0.25, "c": 0.6, "d": 7}
RANGES = {"a": 1.0, "b": 1.0, "c": 1.0, "d": 10}
PARAMETERS = """[parameters]
a = { low = 0.0, high = 1.0, default = 0.4 }
b = { low = 0.0, high = 1.0, default = 0.5 }
c = { low = 0.0, high = 1.0, default = 0.3 }
d = { low = 0, high = 10, default = 4 }
"""


def blunder_chance(values: Mapping[str, float]) -> float:
    return min(1.0, sum(((values[name] - best) / RANGES[name]) ** 2 for name, best in BEST.items()))


def main() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "bots" / "examples" / "greedy"))
    from greedy_honey import Beekeeper

    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            greedy = Beekeeper(message)
            dice = random.Random(message["bot_seed"])
            chance = blunder_chance(message["parameters"])
            print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
        elif message["type"] == "act":
            action = dice.choice(message["legal"]) if dice.random() < chance else greedy.choose(message)
            print(json.dumps({"id": message["id"], "action": action}), flush=True)


if __name__ == "__main__":
    main()
