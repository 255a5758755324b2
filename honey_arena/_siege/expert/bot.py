"""How `expert` answers a request of Munchkin Panic."""

from honey_arena._siege.expert.forecast import Decks
from honey_arena._siege.expert.policy import Policy
from honey_arena._siege.expert.weights import tuned_weights
from honey_arena._siege.request import Request
from honey_arena._siege.world import position_of


def choose(request: Request) -> tuple[str, str]:
    """Returns an action, and a note for the replay. Its work is bounded, and it reads no clock."""
    # The policy reads none of the guessed secrets.
    position = position_of(request.sample())
    if "policy" not in request.memory:
        request.memory["policy"] = Policy(request.seat, tuned_weights(request.mode), Decks(position.box, request.mode))
    policy: Policy = request.memory["policy"]
    for event in request.events:
        policy.reputations.see(event)
    choice = policy.choose(position, request.legal)
    return choice.action, choice.reason
