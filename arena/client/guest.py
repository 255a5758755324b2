"""A guest's line to a table. If it drops, it is taken up again where it left off."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from arena.base.errors import ArenaError
from arena.client.client import MAX_ANSWER_BYTES, Client, Unreachable
from arena.formats import replay
from arena.model.match import MatchRecord
from engine.game import Json

# A line that has gone dead without a word is noticed after at most twice this many seconds.
_PING_SECONDS = 10
# A line that has held for this many seconds has recovered, even if nothing was said on it.
_STEADY_SECONDS = 3


def open_table(client: Client, bots: list[str], guests: int) -> str:
    return str(client.post("tables", {"bots": bots, "guests": guests})["table"])


class Guest:
    """`receive` blocks, so call it in a thread. The other methods may be called meanwhile."""

    def __init__(
        self, client: Client, name: str, *, is_bot: bool, table: str | None, key: str | None = None, edition: int = 1
    ) -> None:
        """`edition` is the latest of the server's game that we know."""
        self._edition = edition
        self.client, self.name, self.table, self.key = client, name, table, key
        self.grace = 0.0
        self.record: MatchRecord | None = None
        # While the line is down: the moment, on `time.monotonic`, at which the seat is given up.
        self.gives_up_at: float | None = None
        self.on_drop: Callable[[], None] = lambda: None
        # When the time for the open question ends. A bot has its clock in the question, and an old server sends none.
        self.answer_by: float | None = None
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
            listening_since = None
            try:
                self._line = self._line or self._connect()
                self.gives_up_at = None
                listening_since = time.monotonic()
                if self._is_new(message := json.loads(self._line.recv())):
                    return dict(message)
                lost_at = None
            except (OSError, WebSocketException) as error:
                self._line = None
                now = time.monotonic()
                if lost_at is None or (listening_since and now > listening_since + _STEADY_SECONDS):
                    lost_at = now
                    if self.grace and not self._closed:
                        self.on_drop()
                self._wait_to_reconnect(error, lost_at + self.grace)
        raise ArenaError("You have left the table.")

    def _wait_to_reconnect(self, error: Exception, gives_up_at: float) -> None:
        failure = self.client.socket_failure(error)
        if not isinstance(failure, Unreachable) or time.monotonic() >= gives_up_at:
            self.gives_up_at = None
            raise ArenaError(f"The line is lost. {failure}" if self._heard else str(failure)) from None
        self.gives_up_at = gives_up_at
        time.sleep(0.3)

    def _connect(self) -> ClientConnection:
        query = {"name": self.name, "bot": int(self._is_bot), "key": self.key or "", "after": self._heard}
        self._open.close()
        line = connect(
            self.client.socket_url(f"tables/{self.table}/seat", **query, edition=self._edition),
            proxy=self.client.proxy,
            max_size=MAX_ANSWER_BYTES,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=1,
        )
        return self._open.enter_context(line)

    def _is_new(self, message: Json) -> bool:
        if message["type"] == "error":
            self.key = None
            raise ArenaError(str(message["error"]))
        if "seconds_left" in message:
            self.answer_by = time.monotonic() + message["seconds_left"]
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
