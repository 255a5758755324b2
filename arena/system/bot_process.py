"""What the referee needs of a running bot, and what a build needs of its command. Each side provides both."""

import errno
import os
from abc import ABC, abstractmethod
from typing import Protocol

from arena.base.errors import MachineFailure
from arena.system.launch import Ending, Launch
from arena.system.readings import Activity, Reading

# How long a bot may take to exit after its stdin closes.
QUIT_GRACE = 0.5
_OUT_OF_RESOURCES = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EIO)


class CannotRun(OSError):
    """The bot's own command is wrong."""


def error_for(launch: Launch, code: int, filename: str | None) -> Exception:
    """Decides whether a failure to start is the bot's or the machine's."""
    reason = os.strerror(code)
    if code in _OUT_OF_RESOURCES:
        return MachineFailure(f"the machine could not start a process: {reason}")
    # In the sandbox, the program that would not run is bubblewrap.
    if launch.bubblewrap or filename == launch.folder:
        return MachineFailure(f"{filename}: {reason}")
    return CannotRun(code, reason, filename)


class BotProcess(ABC):
    """A running bot with all its descendants. None of them outlives the referee, even one that is killed."""

    @abstractmethod
    def write(self, data: bytes = b"") -> None:
        """Writes to the bot's stdin without blocking. What does not fit goes out later."""

    @property
    @abstractmethod
    def backed_up(self) -> bool:
        """Whether the bot has left more unread than its pipe holds."""

    @property
    @abstractmethod
    def has_closed_stdin(self) -> bool:
        """Whether a write has found that the bot closed its stdin."""

    @abstractmethod
    def read(self, most: int) -> bytes:
        """Reads the bot's stdout. Raises BlockingIOError if there is nothing yet, and returns nothing at its end."""

    @abstractmethod
    async def await_output(self) -> None:
        """Returns once `read` has something to tell."""

    @abstractmethod
    def descriptor(self) -> int | None:
        """A descriptor that becomes readable at the same moment, if this side has one."""

    @abstractmethod
    def read_cpu(self) -> Reading:
        """What the bot's clock needs, to leave out time that was not the bot's own."""

    @abstractmethod
    def activity(self) -> Activity:
        """What the bot is doing now."""

    @abstractmethod
    async def take_log(self) -> str:
        """Returns what the bot wrote to stderr since the last call."""

    @abstractmethod
    def close_stdin(self) -> None:
        """Ends the bot's input."""

    @abstractmethod
    def kill_after(self, seconds: float) -> None:
        """Has the bot killed, unless it exits within that time."""

    @abstractmethod
    async def wait_until_gone(self) -> Ending:
        """Call this after `kill_after` or `ask_to_quit`. What the bot wrote to stdout can still be read afterwards."""

    @abstractmethod
    def abandon(self) -> None:
        """Lets go of the bot at once, and has whatever is left of it killed. It may be called again."""

    def ask_to_quit(self) -> None:
        """Closes the bot's stdin, and gives it a moment to exit by itself."""
        self.close_stdin()
        self.kill_after(QUIT_GRACE)

    async def ending(self) -> Ending:
        """Waits until the bot is gone, and then lets go of it."""
        try:
            return await self.wait_until_gone()
        finally:
            self.abandon()


class BotStarter(Protocol):
    """Starts the bots of one job."""

    async def start(self, launch: Launch) -> BotProcess:
        """Raises `CannotRun` if the bot's command is at fault, and `MachineFailure` if the machine is."""

    async def close(self) -> None:
        """Call this once every bot has been abandoned. It returns when they are all gone."""


class Command(Protocol):
    """A command that is run to its end, such as a build. It dies with this process. Always `close` it."""

    def wait(self, seconds: float) -> int | None:
        """Its exit status, or None if it still runs after that long."""

    def excess(self) -> str | None:
        """Says what it has done, if it is over a limit."""

    def close(self) -> bool:
        """Kills what is left of it. Returns False if the sandbox failed before the command began."""
