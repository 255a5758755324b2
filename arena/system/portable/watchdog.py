"""The program of the watchdog: a process that kills the bots on macOS if their referee has died without doing so."""

import sys
from typing import TYPE_CHECKING

assert sys.platform != "win32" or not TYPE_CHECKING

import socket
from contextlib import suppress
from typing import NamedTuple

from arena.system.framing import CHUNK_BYTES, Inbox
from arena.system.portable.unix_tree import Descendants


class SessionNews(NamedTuple):
    """From the referee: a bot has started in this session, or has been killed with all of it."""

    session: int
    is_alive: bool


def main(referee: socket.socket) -> None:
    """Waits for the end of the referee's socket. The argument is how the marks of that referee's bots begin."""
    bots = Descendants(sys.argv[1], strangers=set())
    inbox: Inbox[SessionNews] = Inbox()
    with suppress(EOFError, ConnectionError):
        while True:
            inbox.add(referee.recv(CHUNK_BYTES))
            while inbox.has_value():
                news = inbox.take()
                if news.is_alive:
                    bots.sessions.add(news.session)
                else:
                    bots.sessions.discard(news.session)
    bots.kill()
