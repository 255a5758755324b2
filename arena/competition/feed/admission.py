"""Holds new connections to the feed until they have given the secret."""

import hmac
import socket
from dataclasses import dataclass

import trio

SECONDS_TO_GIVE_SECRET = 2.0
MOST_WAITING = 64


@dataclass
class _Newcomer:
    """A connection that has not given the whole secret yet."""

    connection: socket.socket
    deadline: float
    received: bytes = b""


class Admission:
    """Sorts new connections into viewers and strangers. It never waits for one, and a stranger is sent nothing."""

    def __init__(self, secret: bytes) -> None:
        """With an empty secret, every connection is a viewer at once."""
        self._secret = secret
        self._waiting: list[_Newcomer] = []

    def add(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._waiting.append(_Newcomer(connection, trio.current_time() + SECONDS_TO_GIVE_SECRET))
        if len(self._waiting) > MOST_WAITING:
            # The oldest goes, so that silent strangers cannot keep out a viewer, who speaks at once.
            self._waiting.pop(0).connection.close()

    def take_viewers(self) -> list[socket.socket]:
        """Returns the connections that have given the secret, and closes those that are wrong, gone or too late."""
        viewers = []
        still_waiting = []
        for newcomer in self._waiting:
            is_open = self._read_from(newcomer)
            is_complete = len(newcomer.received) == len(self._secret)
            if hmac.compare_digest(newcomer.received, self._secret):
                viewers.append(newcomer.connection)
            elif is_open and not is_complete and trio.current_time() < newcomer.deadline:
                still_waiting.append(newcomer)
            else:
                newcomer.connection.close()
        self._waiting = still_waiting
        return viewers

    def _read_from(self, newcomer: _Newcomer) -> bool:
        """Takes what has arrived of the secret. Returns False if the connection has ended."""
        missing = len(self._secret) - len(newcomer.received)
        if not missing:
            return True
        try:
            chunk = newcomer.connection.recv(missing)
        except BlockingIOError:
            return True
        except OSError:
            return False
        newcomer.received += chunk
        return bool(chunk)

    def close(self) -> None:
        for newcomer in self._waiting:
            newcomer.connection.close()
