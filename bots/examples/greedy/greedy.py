"""Takes the most that the moment offers, in either game. The standard library alone."""

import json
import sys

from greedy_honey import Beekeeper
from greedy_siege import Defender

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        player = Beekeeper(message) if message["game"] == "honey" else Defender(message, "--no-help" not in sys.argv)
        print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": player.choose(message)}), flush=True)
