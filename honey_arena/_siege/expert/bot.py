"""How `expert` answers a request of Munchkin Panic."""

import time

from honey_arena._siege.expert.forecast import Decks
from honey_arena._siege.expert.policy import Policy
from honey_arena._siege.expert.weights import tuned_weights
from honey_arena._siege.request import Request
from honey_arena._siege.world import position_of

_SHARE_OF_MOVE = 0.3
_SHARE_OF_BANK = 0.02


def choose(request: Request) -> tuple[str, str]:
    """Returns an action, and a note for the replay. It takes about a millisecond, and seldom more than five."""
    deadline = time.perf_counter() + (_SHARE_OF_MOVE * request.move_ms + _SHARE_OF_BANK * request.bank_ms) / 1000
    # The policy reads none of the guessed secrets.
    position = position_of(request.sample())
    if "policy" not in request.memory:
        request.memory["policy"] = Policy(request.seat, tuned_weights(request.mode), Decks(position.box, request.mode))
    policy: Policy = request.memory["policy"]
    for event in request.events:
        policy.reputations.see(event)
    choice = policy.choose(position, request.legal, has_time=lambda: time.perf_counter() < deadline)
    return choice.action, choice.reason
