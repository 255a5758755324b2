"""The clock's arithmetic, on a virtual clock and a scripted scheduler."""

import pytest

from arena.referee.clock import TICK, Stopwatch
from arena.system.readings import Reading


class Machine:
    def __init__(self, free=0.05, allowed=0.1):
        self.now = self.ran = self.waited = 0.0
        self.state = b"S"
        self.watch = Stopwatch(lambda: Reading({"1": (self.ran, self.waited)}, 0, {self.state}), lambda: self.now)
        self.watch.start(free, allowed)

    def look_for(self, seconds, running=0.0, waiting=0.0, state=b"S", flooding=False):
        """The bot is silent, and runs and waits for those shares of the time. True if its time runs out."""
        self.state = state
        for _ in range(round(seconds * 1000)):
            self.now += 0.001
            self.ran += running / 1000
            self.waited += waiting / 1000
            if self.watch.ran_out(self.now, flooding):
                return True
        return False


@pytest.mark.parametrize("habit", [{}, {"running": 1, "state": b"R"}, {"running": 4, "state": b"R"}, {"state": b"T"}])
def test_an_unhindered_bot_runs_out_on_time(habit):
    machine = Machine()
    assert machine.look_for(1, **habit)
    assert machine.now == pytest.approx(0.1, abs=0.002)


def test_a_frozen_referee_charges_nothing_for_a_reply_that_it_finds():
    machine = Machine()
    machine.look_for(0.02)
    machine.now += 30
    assert machine.watch.stop() == pytest.approx(0.02)


def test_a_frozen_machine_costs_a_silent_bot_one_tick():
    machine = Machine()
    machine.now += 30
    assert not machine.watch.ran_out(machine.now)
    assert machine.watch.stop() == pytest.approx(TICK)


def test_waiting_for_a_core_is_free():
    machine = Machine()
    assert not machine.look_for(0.4, running=0.1, waiting=0.9, state=b"R")
    assert machine.watch.stop() == pytest.approx(0.04, abs=0.002)


def test_a_rival_that_holds_up_the_first_look_costs_next_to_nothing():
    machine = Machine()
    machine.now += 0.019
    assert machine.look_for(1)
    assert machine.now == pytest.approx(0.119, abs=0.002)


def test_a_wait_that_the_kernel_has_not_counted_yet_is_free():
    assert not Machine().look_for(2, state=b"R")


def test_a_bot_that_crowds_itself_out_with_threads_pays_for_all_that_they_ran():
    machine = Machine()
    assert machine.look_for(1, running=1, waiting=20, state=b"R")
    assert machine.now == pytest.approx(0.1, abs=0.002)


def test_credit_has_an_end_and_a_flood_gets_none():
    starved, flooder = Machine(), Machine()
    assert starved.look_for(60, waiting=1, state=b"R")
    assert flooder.look_for(60, waiting=1, state=b"R", flooding=True)
    assert (starved.now, flooder.now) == pytest.approx((5.1, 0.1), abs=0.002)


def test_without_schedstat_the_bank_pays_for_cpu_time_and_a_sleeper_still_runs_out():
    machine = Machine(allowed=1)
    machine.watch = Stopwatch(lambda: Reading({}, round(machine.ran * 100), {machine.state}), lambda: machine.now)
    machine.watch.start(0.05, 1)
    assert not machine.look_for(0.8, running=0.25, state=b"R")
    assert machine.watch.stop() == pytest.approx(0.2, abs=0.025)
    machine.watch.start(0.05, 1)
    assert machine.look_for(1.1)
