"""A table's clocks and its news of dropped lines, on a virtual clock."""

import json
import socket
from contextlib import asynccontextmanager

import pytest
import trio

from arena.competition.unrated.referee import referee_match
from arena.formats.replay import from_document
from arena.formats.verify import verify
from arena.server.guest_table import GuestTable
from arena.server.guests import PERSON_TIME
from arena.system.channel import Channel
from tests.support import request

GRACE = 60


@asynccontextmanager
async def referee_in_this_process():
    """The real referee, where it shares the virtual clock."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(referee_match, Channel(theirs))
            yield Channel(ours)
            nursery.cancel_scope.cancel()


class Line:
    """One connection of a person, who takes a second to choose the first action, if `answers`."""

    def __init__(self, guest, answers=True):
        self.heard = []
        self._guest, self._answers = guest, answers
        self._ask, self._asked = trio.open_memory_channel(1000)

    async def _send(self, text):
        self.heard.append(message := json.loads(text))
        if message["type"] == "act" and self._answers:
            self._ask.send_nowait(message)

    async def _receive(self):
        question = await self._asked.receive()
        await trio.sleep(1)
        return json.dumps({"id": question["id"], "action": question["legal"][0]})

    async def attend(self, seconds=10**6):
        with trio.move_on_after(seconds):
            await self._guest.attend(0, self._send, self._receive)

    def of_type(self, kind):
        return [message for message in self.heard if message["type"] == kind]


async def test_a_guest_who_is_gone_is_never_said_to_have_chosen(autojump_clock, nursery):
    table = GuestTable(request(), 2, GRACE, referee_in_this_process)
    stays, leaves = Line(table.seat("stays", False)), Line(table.seat("leaves", False), answers=False)
    nursery.start_soon(table.run)
    nursery.start_soon(leaves.attend, 2)
    await stays.attend()
    verify(record := from_document(stays.heard[-1]["replay"], ""), "")
    gone = [seat.bot for seat in record.seats].index("leaves (guest)")
    assert (record.seats[gone].fault.kind, record.seats[1 - gone].fault) == ("crash", None)
    news = stays.of_type("news")
    states = [(each["away"], each["stand_ins"]) for each in news]
    assert [state for number, state in enumerate(states) if state not in states[:number]] == [
        ([], []),
        ([gone], []),
        ([gone], [gone]),
    ]
    reveals = [each for each in news if each["frames"] and len(each["frames"][-1]["deciding"]) == 2]
    assert reveals
    assert all(gone in each["thinking"] for each in reveals)


async def test_a_question_carries_its_clock_which_stands_still_while_the_line_is_down(autojump_clock, nursery):
    table = GuestTable(request(), 2, GRACE, referee_in_this_process)
    guests = [table.seat(name, False) for name in "ab"]
    nursery.start_soon(table.run)
    for seconds_used in (0, 30):
        lines = [Line(guest, answers=False) for guest in guests]
        async with trio.open_nursery() as both:
            for line in lines:
                both.start_soon(line.attend, 30)
        [question] = [each for line in lines for each in line.of_type("act")]
        assert question["seconds_left"] == pytest.approx(PERSON_TIME - seconds_used, abs=0.5)
        await trio.sleep(40)
