"""The bundled `search` against `greedy`, on a clock that counts work, so that every machine plays the same games."""

from importlib import import_module

import pytest

from arena.model.ruleset import choose_ruleset
from honey_arena._run import by_game
from honey_arena._world import Playable
from tests.support import ROOT

MATCHES = 40
# A bot that is only as good as its rival wins so many in fewer than 1 series of 100.
CLEARLY_BETTER = 28
MOVE_MS = 20
# Several times what a step really takes, which keeps the search shallow and the test short.
SECONDS_FOR_A_STEP = 100e-6


class WorkClock:
    """Stands in for the `time` module. Only a step of the forward model takes any time."""

    def __init__(self):
        self.now = 0.0

    def perf_counter(self):
        return self.now


class Series:
    def __init__(self, name, monkeypatch):
        for bot in ("search", "greedy"):
            monkeypatch.syspath_prepend(ROOT / "bots/examples" / bot)
        self.game = choose_ruleset(name).load()
        self.search = import_module(f"search_{name}")
        self.clock = WorkClock()
        self.longest_think = 0.0
        real_apply = Playable.apply

        def timed_apply(world, actions):
            self.clock.now += SECONDS_FOR_A_STEP
            real_apply(world, actions)

        monkeypatch.setattr(self.search, "time", self.clock)
        monkeypatch.setattr(Playable, "apply", timed_apply)

    def wins(self):
        return sum(self._search_wins(number) for number in range(MATCHES))

    def _search_wins(self, number):
        mine = number % 2
        choosers = {mine: self._seat_search(mine, number), 1 - mine: self._seat_greedy(1 - mine)}
        state = self.game.deal(2, f"search {number}")
        while decisions := state.decisions():
            actions = {}
            for seat, (kind, legal, _) in decisions.items():
                time = {"move_ms": MOVE_MS, "bank_ms": 0}
                act = {"decision": kind, "legal": legal, "view": state.view(seat), "events": [], "time": time}
                actions[seat] = choosers[seat](act) if len(legal) > 1 else legal[0]
            state.apply(actions)
        ranks = state.result().ranks
        return ranks[mine] < ranks[1 - mine]

    def _start(self, seat):
        return {"game": self.game.name, "mode": self.game.mode, "seat": seat, "rules": self.game.rules}

    def _seat_greedy(self, seat):
        if self.game.name == "honey":
            return import_module("greedy_honey").Beekeeper(self._start(seat)).choose
        return import_module("greedy_siege").Defender(self._start(seat), helps=True).choose

    def _seat_search(self, seat, bot_seed):
        answer = by_game({self.game.name: self.search.choose})({**self._start(seat), "bot_seed": bot_seed})

        def choose(act):
            began = self.clock.now
            action, _ = answer(act)
            self.longest_think = max(self.longest_think, self.clock.now - began)
            return action

        return choose


@pytest.mark.slow
@pytest.mark.parametrize("name", ["honey", "siege"])
def test_search_keeps_to_its_clock_and_beats_greedy(name, monkeypatch):
    series = Series(name, monkeypatch)
    assert series.wins() >= CLEARLY_BETTER
    # It finishes the guess that it has begun, and the bank pays for that.
    assert MOVE_MS / 2 < series.longest_think * 1000 < 2 * MOVE_MS
