"""Plays one kind of card whenever it can, as `arena cards` asks. A good deck makes each of these lose."""

import sys

from honey_arena.honey import Request, run

FAVOURITE = sys.argv[1]


def choose(request: Request) -> str:
    if request.decision == "play":
        best = max(request.hand, key=lambda card: (card.kind == FAVOURITE, card.base))
        return f"play:{best.id}"
    # It keeps one research card, or its hand would run dry.
    deck = FAVOURITE if request.me.holds["research"] else "research"
    if FAVOURITE != "swarm" and f"draw:{deck}" in request.legal:
        return f"draw:{deck}"
    return request.legal[0]


run(choose)
