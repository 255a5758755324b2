"""What the referee and a bot's supervisor say to each other. Each message is one packet on their socket.

The packets are JSON, and this module uses the standard library only, because the supervisor runs in a bare Python.
"""

import json
from typing import NamedTuple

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


class Ending(NamedTuple):
    """To the referee: the bot and all its descendants are gone. This is the supervisor's last message."""

    # As in `subprocess`: negative for a signal. None if it was still running, and we killed it.
    status: int | None
    log: str
    # What it did, if it was killed for passing a limit.
    excess: str | None = None
    # False if the sandbox never got as far as the bot's command.
    ran: bool = True


ToSupervisor = SendLog | KillAfter
FromSupervisor = Running | NotStarted | Log | Ending

_KINDS = {kind.__name__: kind for kind in (SendLog, KillAfter, Running, NotStarted, Log, Ending)}


def to_packet(message: ToSupervisor | FromSupervisor) -> bytes:
    return json.dumps([type(message).__name__, *message]).encode()


def from_packet(packet: bytes) -> ToSupervisor | FromSupervisor:
    kind, *fields = json.loads(packet)
    message: ToSupervisor | FromSupervisor = _KINDS[kind](*fields)
    return message
