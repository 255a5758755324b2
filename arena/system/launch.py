"""How a command is to be started, and how it ended. It uses the standard library only, for the launcher."""

from typing import NamedTuple

# A command that needs a shell begins so, on every system.
SHELL = ("/bin/sh", "-c")
# How much of the end of a bot's stderr is kept.
LOG_BYTES = 16 * 1024


class Launch(NamedTuple):
    """All that is needed to start a bot or a build. `arena.sandbox.launches` makes one."""

    argv: list[str]
    folder: str
    environment: dict[str, str]
    # bubblewrap and its arguments. None is no sandbox.
    bubblewrap: list[str] | None
    # In MB. For both of these, 0 is no limit.
    memory: int
    processes: int


class Ending(NamedTuple):
    """What is known once a bot and all its descendants are gone."""

    # As in `subprocess`: negative for a signal. None if it was still running, and we killed it.
    status: int | None
    log: str
    # What it did, if it was killed for passing a limit.
    excess: str | None = None
    # False if the sandbox never got as far as the bot's command.
    ran: bool = True


class LogTail:
    """The end of what a bot has written to stderr."""

    def __init__(self) -> None:
        self._tail = b""

    def add(self, chunk: bytes) -> None:
        self._tail = (self._tail + chunk)[-LOG_BYTES:]

    def take(self) -> str:
        """Returns what has been added since the last call."""
        text = self._tail.decode("utf-8", "replace")
        self._tail = b""
        return text


# MB a second that a program can fill, at the very most.
_FASTEST_GROWTH = 4000
# The seconds between two looks at a bot's memory.
SHORTEST_REST = 0.01
LONGEST_REST = 0.1


def rest_between_looks(launch: Launch, used: float) -> float:
    """The nearer a bot is to its limit on memory, the sooner it is measured again. `used` is in MB."""
    soonest_over = (launch.memory - used) / _FASTEST_GROWTH if launch.memory else LONGEST_REST
    return max(SHORTEST_REST, min(LONGEST_REST, soonest_over))


def memory_excess(launch: Launch, used: float) -> str | None:
    """Says what the bot has done, if `used` MB are over its limit."""
    if launch.memory and used > launch.memory:
        return f"used {used:,.0f} MB of memory, over the limit of {launch.memory:,} MB"
    return None
