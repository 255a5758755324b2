"""Plays matches among experts and the bundled `greedy` within this process, which is much quicker than a referee."""

import runpy
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import bots
from engine.game import Decision
from engine.siege.game import Siege
from engine.siege.state import SiegeState
from honey_arena._siege.expert.forecast import Decks
from honey_arena._siege.expert.policy import Policy
from honey_arena._siege.expert.weights import Weights

_GREEDY = Path(bots.__file__).with_name("examples") / "greedy" / "greedy_siege.py"
# An expert with these weights, or `greedy` if it is None.
Entrant = Weights | None
Chooser = Callable[[SiegeState, Decision], str]


@cache
def _greedy_class() -> Any:
    return runpy.run_path(str(_GREEDY))["Defender"]


def _greedy(game: Siege, seat: int) -> Chooser:
    defender = _greedy_class()({"rules": game.rules, "seat": seat}, helps=True)

    def choose(state: SiegeState, decision: Decision) -> str:
        return str(defender.choose({"view": state.view(seat), "decision": decision.kind, "legal": decision.legal}))

    return choose


def _expert(policy: Policy) -> Chooser:
    return lambda state, decision: policy.choose(state.position, decision.legal).action


class League:
    """Deals and plays the matches of one game and mode."""

    def __init__(self, game: Siege) -> None:
        self.game = game
        self.decks = Decks(game.box, game.mode)

    def steps(self, entrants: Sequence[Entrant], seed: str) -> Iterator[SiegeState]:
        """Plays a match, and yields its one state after every step."""
        state = self.game.deal(len(entrants), seed)
        policies = {seat: Policy(seat, each, self.decks) for seat, each in enumerate(entrants) if each}
        choosers = [
            _expert(policies[seat]) if seat in policies else _greedy(self.game, seat) for seat in range(len(entrants))
        ]
        while decisions := state.decisions():
            actions = {}
            for seat, decision in decisions.items():
                actions[seat] = choosers[seat](state, decision) if len(decision.legal) > 1 else decision.legal[0]
            events = state.apply(actions)
            if events and events[0].public["type"] == "deal":
                for policy in policies.values():
                    policy.reputations.see(events[0].public)
            yield state

    def play(self, entrants: Sequence[Entrant], seed: str) -> SiegeState:
        """Returns the state in which the match ends."""
        *_, end = self.steps(entrants, seed)
        return end
