"""The referee's end of a bot's process: the bot's stdin and stdout, and a socket to its supervisor."""

import errno
import fcntl
import os
import socket
import sys
import termios
from contextlib import suppress

import trio

from arena.base.cpu_times import CpuMeter
from arena.base.errors import MachineFailure
from arena.model.program import Program
from arena.referee.supervisor_messages import (
    MAX_PACKET_BYTES,
    Ending,
    FromSupervisor,
    KillAfter,
    Log,
    NotStarted,
    Running,
    SendLog,
    ToSupervisor,
    from_packet,
    to_packet,
)

# How long a bot may take to exit after its stdin closes.
QUIT_GRACE = 0.5
# A supervisor that is silent for this many seconds is taken to be lost.
_SUPERVISOR_PATIENCE = 30.0
_OUT_OF_RESOURCES = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EIO)
_CLOSED = -1


class CannotRun(OSError):
    """The bot's own command is wrong."""


class BotProcess:
    """A running bot. `Launcher.launch` makes one, and its pipes never block."""

    def __init__(self, program: Program, stdin: int, stdout: int, supervisor: socket.socket) -> None:
        self.program = program
        self.stdin = stdin
        self.stdout = stdout
        self._supervisor = supervisor
        self._ending: Ending | None = None
        self._unsent = b""
        self.has_closed_stdin = False
        # Set by `await_launch`.
        self.cpu: CpuMeter

    async def await_launch(self) -> None:
        """Returns once the bot runs. Raises `CannotRun` if that is the bot's fault, and else `MachineFailure`."""
        message = await self._receive()
        if isinstance(message, NotStarted):
            raise self._error_for(message)
        assert isinstance(message, Running)
        self.cpu = CpuMeter(message.supervisor_pid)

    def _error_for(self, refusal: NotStarted) -> Exception:
        reason = os.strerror(refusal.errno)
        if refusal.errno in _OUT_OF_RESOURCES:
            return MachineFailure(f"the machine could not start a process: {reason}")
        # In the sandbox, the program that would not run is bubblewrap.
        if self.program.confinement.sandbox or refusal.filename == self.program.folder:
            return MachineFailure(f"{refusal.filename}: {reason}")
        return CannotRun(refusal.errno, reason, refusal.filename)

    def write(self, data: bytes = b"") -> None:
        """Writes to the bot's stdin without blocking. What does not fit in the pipe goes out with a later call."""
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self.stdin, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
            self.has_closed_stdin = True

    @property
    def backed_up(self) -> bool:
        """Whether some of what was written still waits for room in the pipe."""
        return bool(self._unsent)

    def unread_bytes(self) -> int:
        """How much of what was written the bot has yet to read."""
        in_pipe = int.from_bytes(fcntl.ioctl(self.stdin, termios.FIONREAD, bytes(4)), sys.byteorder)
        return in_pipe + len(self._unsent)

    async def take_log(self) -> str:
        """Returns what the bot wrote to stderr since the last call."""
        self._send(SendLog())
        message = await self._receive()
        if isinstance(message, Ending):
            self._ending = Ending(message.status, "")
            return message.log
        assert isinstance(message, Log)
        return message.text

    def kill_after(self, seconds: float) -> None:
        self._send(KillAfter(seconds))

    def ask_to_quit(self) -> None:
        """Closes the bot's stdin, and gives it a moment to exit by itself."""
        self._close_stdin()
        self.kill_after(QUIT_GRACE)

    async def ending(self) -> Ending:
        """Call this after `kill_after` or `ask_to_quit`. It returns once the bot is gone, with all its descendants."""
        try:
            while self._ending is None:
                message = await self._receive()
                if isinstance(message, Ending):
                    self._ending = message
            return self._ending
        finally:
            self.abandon()

    def abandon(self) -> None:
        """Closes all our ends at once. The supervisor then kills whatever is left."""
        self._supervisor.close()
        self._close_stdin()
        if self.stdout != _CLOSED:
            os.close(self.stdout)
            self.stdout = _CLOSED

    def _close_stdin(self) -> None:
        if self.stdin != _CLOSED:
            os.close(self.stdin)
            self.stdin = _CLOSED

    def _send(self, message: ToSupervisor) -> None:
        with suppress(ConnectionError):  # `_receive` reports it.
            self._supervisor.send(to_packet(message))

    async def _receive(self) -> FromSupervisor:
        with trio.move_on_after(_SUPERVISOR_PATIENCE):
            await trio.lowlevel.wait_readable(self._supervisor)
        packet = b""
        with suppress(ConnectionError, BlockingIOError):
            packet = self._supervisor.recv(MAX_PACKET_BYTES)
        if not packet:
            raise MachineFailure("the process that supervises a bot was killed or could not start")
        message = from_packet(packet)
        assert isinstance(message, FromSupervisor)
        return message
