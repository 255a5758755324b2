"""Takes the most that the moment offers, in either game. It needs only the standard library."""

import json
import sys

from greedy_honey import Beekeeper
from greedy_siege import Defender

# `arena cards` passes this flag, to measure how a table fares if nobody helps.
HELPS = "--no-help" not in sys.argv

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        player = Beekeeper(message) if message["game"] == "honey" else Defender(message, HELPS)
        print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": player.choose(message)}), flush=True)
