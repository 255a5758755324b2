"""Picks any legal action, in any game."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["bot_seed"])
        print(json.dumps({"id": message["id"], "reuse": True}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"id": message["id"], "action": random.choice(message["legal"])}), flush=True)
