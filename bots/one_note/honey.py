"""Plays one kind of card whenever it can, as `arena cards` asks. A good deck makes each of these lose."""

import sys

from honey_arena.honey import Request, run

FAVOURITE = sys.argv[1]


def choose(request: Request) -> str:
    if request.decision == "play":
        return "play:" + max(request.hand, key=lambda card: (card.kind == FAVOURITE, card.base)).id
    # It keeps one research card, or its hand would run dry.
    wanted = f"draw:{FAVOURITE if request.me.holds['research'] else 'research'}"
    return wanted if wanted in request.legal and FAVOURITE != "swarm" else request.legal[0]


run(choose)
