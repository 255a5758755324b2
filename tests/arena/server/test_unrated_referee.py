"""The process that referees a table or a challenge: its death, the server's death, and whose time is whose."""

import json
import os
import signal
from contextlib import contextmanager

import pytest
import trio
from websockets.sync.client import connect
from werkzeug.exceptions import InternalServerError, TooManyRequests

from arena.client.client import Client
from arena.client.guest import open_table
from arena.competition.unrated.messages import Heard, Question, Settled
from arena.model.program import Program
from arena.server import challenges
from arena.server.guests import Guest
from tests.support import descendants, eventually, make_ladder, request
from tests.support.serving import serving, set_setting

SLEEPER = Program("sleeper", ("{python}", "-S", "-c", "import time; time.sleep(30)"))


def referees():
    return [pid for pid, command in descendants().items() if "arena.competition.unrated.referee" in command]


def sleepers():
    return [pid for pid, command in descendants().items() if "time.sleep(30)" in command]


@contextmanager
def seated(server):
    table = open_table(Client(server.url), ["random"], 1)
    with connect(f"ws{server.url[4:]}/api/tables/{table}/seat?bot=1", proxy=None) as connection:
        yield connection


def read_until(connection, kind):
    while (message := json.loads(connection.recv(60)))["type"] != kind:
        if message["type"] == "act":
            connection.send(json.dumps({"id": message["id"], "action": message["legal"][0]}))
    return message


@pytest.mark.slow
def test_a_table_outlives_no_referee_and_a_referee_no_server(tmp_path):
    club = make_ladder(tmp_path / "club", ["greedy", "random"])
    set_setting(club, "tables", 1)
    with serving(club, pace="1s") as server:
        with seated(server) as connection:
            read_until(connection, "act")
            [referee] = referees()
            os.kill(referee, signal.SIGKILL)
            assert "referee stopped. That is no player's fault" in read_until(connection, "error")["error"]
        with seated(server) as connection:
            seats = read_until(connection, "result")["replay"]["seats"]
        assert [seat["fault"] for seat in seats] == [None, None]
        assert not referees()
        with seated(server) as connection:
            read_until(connection, "act")
            assert referees()
            server.process.kill()
            server.process.wait()
            eventually(lambda: not descendants(), seconds=60)


@pytest.mark.slow
async def test_a_challenge_whose_referee_dies_costs_nothing(monkeypatch):
    monkeypatch.setattr(challenges, "CHALLENGES_AN_HOUR", 1)
    queue = challenges.Challenges()

    async def kill_the_referee():
        await trio.to_thread.run_sync(lambda: eventually(sleepers, seconds=60))
        [referee] = referees()
        os.kill(referee, signal.SIGKILL)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(kill_the_referee)
        with pytest.raises(InternalServerError, match="no bot's fault"):
            await queue.play("Ann", request(SLEEPER, "random", clocked=False))
    record = await queue.play("Ann", request("random", "random", clocked=False))
    assert [seat.fault for seat in record.seats] == [None, None]
    with pytest.raises(TooManyRequests):
        await queue.play("Ann", request("random", "random"))
    eventually(lambda: not descendants())


@pytest.mark.slow
async def test_a_challenge_that_nobody_waits_for_is_stopped_with_its_bots():
    async with trio.open_nursery() as nursery:
        nursery.start_soon(challenges.Challenges().play, "Ann", request(SLEEPER, "random", clocked=False))
        await trio.to_thread.run_sync(lambda: eventually(sleepers, seconds=60))
        nursery.cancel_scope.cancel()
    assert not descendants()


async def test_a_guest_pays_only_for_the_time_between_question_and_reply(autojump_clock, nursery):
    reports = []
    replies, replied = trio.open_memory_channel(1)

    async def report_slowly(message):
        await trio.sleep(5)
        reports.append(message)

    async def think(text):
        await trio.sleep(2)
        replies.send_nowait("reply")

    guest = Guest("Ann", "bot", 1, 60, report_slowly)
    nursery.start_soon(guest.attend, 0, think, replied.receive)
    for number in (1, 2):
        guest.pass_on(Question(0, number, '{"type":"act"}', allowed=1))
        await trio.sleep(8)
        guest.pass_on(Settled(0))
        await trio.sleep(100)
        await guest.check_clock()
    assert reports == [Heard(0, 1, 2, b"reply"), Heard(0, 2, 2, b"reply")]
