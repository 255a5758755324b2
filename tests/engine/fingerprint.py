"""A hash of all that bots are sent in many random games, so that any change to an edition shows."""

import hashlib
import json

from engine.checker import lively_choice
from engine.dice import Dice


def fingerprint(games, matches=10):
    digest = hashlib.sha256()
    for game in games:
        digest.update(json.dumps(game.rules).encode())
        for players in game.table_sizes:
            for seed in map(str, range(matches)):
                dice = Dice(seed, "fingerprint")
                state = game.deal(players, seed)
                while decisions := state.decisions():
                    views = [state.view(seat) for seat in decisions]
                    events = state.apply({seat: lively_choice(dice, each.legal) for seat, each in decisions.items()})
                    digest.update(json.dumps([decisions, views, events]).encode())
                digest.update(json.dumps(state.result()).encode())
    return digest.hexdigest()[:16]
