"""What the referee and a bot's supervisor say to each other. Each message is one packet on their socket.

The packets are JSON, and this module uses the standard library only, because the supervisor runs in a bare Python.
"""

import json
from typing import NamedTuple

from arena.system.launch import Ending

# A packet may hold a whole log, in which JSON takes up to six bytes for each character.
MAX_PACKET_BYTES = 1 << 17


class SendLog(NamedTuple):
    """To the supervisor: answer with a `Log`."""


class KillAfter(NamedTuple):
    """To the supervisor: kill the bot if it has not exited in this many seconds."""

    seconds: float


class Running(NamedTuple):
    """To the referee: the bot has started."""

    supervisor_pid: int


class NotStarted(NamedTuple):
    """To the referee: the bot could not be started. These are the parts of the OSError."""

    errno: int
    filename: str | None


class Log(NamedTuple):
    """To the referee: what the bot has written to stderr since the last `Log`."""

    text: str


# An `Ending` is the supervisor's last message.
ToSupervisor = SendLog | KillAfter
FromSupervisor = Running | NotStarted | Log | Ending

_KINDS = {kind.__name__: kind for kind in (SendLog, KillAfter, Running, NotStarted, Log, Ending)}


def to_packet(message: ToSupervisor | FromSupervisor) -> bytes:
    return json.dumps([type(message).__name__, *message]).encode()


def from_packet(packet: bytes) -> ToSupervisor | FromSupervisor:
    kind, *fields = json.loads(packet)
    message: ToSupervisor | FromSupervisor = _KINDS[kind](*fields)
    return message
