"""A guest's line to a table. If it drops, it is taken up again where it left off."""

import json
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from arena import replay
from arena.errors import ArenaError
from arena.matches import MatchRecord
from arena.remote.client import MAX_ANSWER_BYTES, Client
from engine.game import Json


def open_table(client: Client, bots: list[str], guests: int) -> str:
    return str(client.post("tables", {"bots": bots, "guests": guests})["table"])


class Guest:
    """`receive` blocks, so call it in a thread. The other methods may be called meanwhile."""

    def __init__(self, client: Client, name: str, *, is_bot: bool, table: str | None, key: str | None = None) -> None:
        self.client, self.name, self.table, self.key = client, name, table, key
        self.grace = 0.0
        self.record: MatchRecord | None = None
        self._is_bot = is_bot
        self._line: ClientConnection | None = None
        self._open = ExitStack()
        self._heard = 0
        self._last_reply: Json = {}
        self._closed = False

    def receive(self) -> Json:
        """The next message that is new. The last has the type `result`."""
        lost_at = None
        while not self._closed:
            try:
                self._line = self._line or self._connect()
                if self._is_new(message := json.loads(self._line.recv())):
                    return dict(message)
                lost_at = None
            except (OSError, WebSocketException) as error:
                self._line, lost_at = None, lost_at or time.monotonic()
                busy = isinstance(error, InvalidStatus) and error.response.status_code > 500
                if time.monotonic() >= lost_at + self.grace or (isinstance(error, InvalidStatus) and not busy):
                    raise ArenaError(f"The line to {self.client.url} is lost: {error}.") from None
                time.sleep(0.3)
        raise ArenaError("You have left the table.")

    def _connect(self) -> ClientConnection:
        query = {"name": self.name, "bot": int(self._is_bot), "key": self.key or "", "after": self._heard}
        self._open.close()
        url = self.client.socket_url(f"tables/{self.table}/seat", **query)
        return self._open.enter_context(connect(url, max_size=MAX_ANSWER_BYTES, close_timeout=1))

    def _is_new(self, message: Json) -> bool:
        if message["type"] == "error":
            self.key = None
            raise ArenaError(str(message["error"]))
        if message["n"] <= self._heard:
            # A question that is asked again: our answer may have been lost with the line.
            if message.get("id") == self._last_reply.get("id"):
                self.send(self._last_reply)
            return False
        self._heard = message["n"]
        if message["type"] == "seated":
            self.key, self.grace = message["key"], message["grace"]
        elif message["type"] == "result":
            self.record = replay.from_document(message["replay"], "The server's replay")
        return True

    def send(self, reply: Json) -> None:
        self._last_reply = reply
        with suppress(OSError, WebSocketException):  # `receive` notices, and it is sent again.
            if self._line:
                self._line.send(json.dumps(reply))

    def close(self) -> None:
        self._closed = True
        self._open.close()
