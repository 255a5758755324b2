"""The connections to the console's referee and to the analyst, over TCP as on Windows."""

import asyncio
import socket

import pytest

from arena.competition.analysis.analyst_link import start_analyst
from arena.competition.analysis.questions import AskEntries
from arena.competition.ladders.layout import database_in
from arena.human.link import open_link
from arena.human.messages import GameSetup
from arena.model.match import MatchRecord
from arena.system.children import connected_child
from arena.system.framing import CHUNK_BYTES, Inbox, framed
from tests.support import descendants, make_ladder, request

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def pairs_are_tcp(portable, monkeypatch):
    def tcp_pair():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            client = socket.create_connection(listener.getsockname())
            return listener.accept()[0], client

    monkeypatch.setattr(socket, "socketpair", tcp_pair)


def test_a_match_reaches_the_console_and_its_referee_ends():
    async def play():
        async with open_link(GameSetup(request("random", "greedy"))) as link:
            while not isinstance(message := await link.receive(), MatchRecord):
                pass
        return message

    assert [seat.bot for seat in asyncio.run(play()).seats] == ["random", "greedy"]
    assert not descendants()


def test_a_message_that_comes_after_the_record_resets_nothing():
    """A reset would make Windows discard the record, if the console had not read it yet."""
    referee, connection = connected_child("arena.human.referee")
    with referee, connection:
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        connection.sendall(framed(GameSetup(request("random", "greedy"))))
        inbox = Inbox()
        while not (inbox.has_value() and isinstance(inbox.take(), MatchRecord)):
            if not inbox.has_value():
                inbox.add(connection.recv(CHUNK_BYTES))
        connection.sendall(framed("too late"))
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1) == b""
        assert referee.wait() == 0


def test_the_analyst_answers(tmp_path):
    folder = make_ladder(tmp_path, ["random"])
    with start_analyst(database_in(folder)) as analyst:
        for _ in range(2):
            assert [entry.standing.bot for entry in analyst.ask(AskEntries())] == ["random"]
    assert not descendants()
