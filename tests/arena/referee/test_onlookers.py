"""Who is asked out of turn shows neither in what an onlooker is told, nor in when. On a virtual clock."""

import os
from dataclasses import replace
from itertools import pairwise

import pytest
import trio

from arena.human.human_seat import HumanSeat
from arena.model.playback import LiveFrames, Playback
from arena.model.program import Program
from arena.model.protocol import ActReply
from arena.referee.match import Match
from arena.referee.onlooker import Onlooker
from engine.checker import lively_choice
from engine.dice import Dice
from engine.game import is_covert
from tests.support import request

COVERT = ("offer", "react", "weapon", "accept", "raid")


class Scripted(HumanSeat):
    """Answers an open decision at once, and thinks at a covert one."""

    def __init__(self, descriptor, thinks):
        super().__init__(descriptor)
        self.thinks = thinks
        self.dice = Dice("test", "seat")
        self.asked_covertly = 0

    async def await_answer(self):
        action = lively_choice(self.dice, self.question["legal"])
        if self.question["decision"] in COVERT:
            self.asked_covertly += 1
            await trio.sleep(self.thinks)
        self.settle(ActReply(id=self.question["id"], action=action))


async def watch(pace, thinks):
    """Each sight of a spectator, with its moment."""
    sights = []
    descriptor = os.eventfd(1)
    seats = [Scripted(descriptor, thinks) for _ in range(4)]
    match = Match(replace(request(*[Program("x", ())] * 4, game="siege"), pace=pace), seats)
    onlooker = Onlooker(match)

    async def look():
        await trio.sleep(0.5)
        while True:
            if sight := onlooker.look():
                sights.append((trio.current_time(), sight))
            await trio.sleep(1)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(look)
        await match.play()
        nursery.cancel_scope.cancel()
    os.close(descriptor)
    assert sum(seat.asked_covertly for seat in seats) > 5
    return sights


@pytest.mark.parametrize("thinks", [0, 1])
async def test_paced_frames_come_at_even_gaps(autojump_clock, thinks):
    sights = await watch(20, thinks)
    assert {len(sight.frames[None]) for _, sight in sights} == {1}
    assert {later - earlier for (earlier, _), (later, _) in pairwise(sights)} == {20}


async def test_nothing_is_told_while_a_rival_thinks_covertly(autojump_clock):
    sights = await watch(0, 5)
    assert len(sights) > 3
    assert all(sight.frames[None] and sight.thinking == sight.frames[None][-1].deciding for _, sight in sights)


def test_a_game_that_opens_with_a_covert_decision_has_no_frame_of_it():
    playback = Playback(request("random", "random", game="siege").ruleset, 4, "test")
    dice = Dice("test", "seat")
    while not is_covert(decisions := playback.state.decisions()):
        playback.state.apply({seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()})
    assert LiveFrames(playback).new_frames([]) == {None: []}
