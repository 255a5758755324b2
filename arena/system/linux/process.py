"""The referee's end of a bot's process: the bot's stdin and stdout, and a socket to its supervisor."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import os
import socket
from contextlib import suppress

import trio

from arena.base.errors import MachineFailure
from arena.system.bot_process import BotProcess, error_for
from arena.system.launch import Ending, Launch
from arena.system.linux.cpu_times import CpuMeter
from arena.system.linux.supervisor_messages import (
    MAX_PACKET_BYTES,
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
from arena.system.readings import Activity, Reading

# A supervisor that is silent for this many seconds is taken to be lost.
_SUPERVISOR_PATIENCE = 30.0
_CLOSED = -1


class LinuxProcess(BotProcess):
    """A bot that a supervisor has started. Its pipes never block."""

    def __init__(self, launch: Launch, stdin: int, stdout: int, supervisor: socket.socket) -> None:
        self._launch = launch
        self._stdin = stdin
        self._stdout = stdout
        self._supervisor = supervisor
        self._ending: Ending | None = None
        self._unsent = b""
        self._has_closed_stdin = False
        # Set by `await_launch`.
        self._cpu: CpuMeter

    async def await_launch(self) -> None:
        """Returns once the bot runs. Raises `CannotRun` if it is the bot's fault that it does not."""
        message = await self._receive()
        if isinstance(message, NotStarted):
            raise error_for(self._launch, message.errno, message.filename)
        assert isinstance(message, Running)
        self._cpu = CpuMeter(message.supervisor_pid)

    def write(self, data: bytes = b"") -> None:
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self._stdin, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent = b""
            self._has_closed_stdin = True

    @property
    def backed_up(self) -> bool:
        return bool(self._unsent)

    @property
    def has_closed_stdin(self) -> bool:
        return self._has_closed_stdin

    def read(self, most: int) -> bytes:
        return os.read(self._stdout, most)

    async def await_output(self) -> None:
        await trio.lowlevel.wait_readable(self._stdout)

    def descriptor(self) -> int:
        return self._stdout

    def read_cpu(self) -> Reading:
        return self._cpu.read()

    def activity(self) -> Activity:
        import fcntl
        import termios

        reading = self._cpu.read()
        in_pipe = int.from_bytes(fcntl.ioctl(self._stdin, termios.FIONREAD, bytes(4)), sys.byteorder)
        return Activity(reading.is_stopped, reading.wants_to_run, has_read_request=not (in_pipe or self._unsent))

    async def take_log(self) -> str:
        self._send(SendLog())
        message = await self._receive()
        if isinstance(message, Ending):
            self._ending = Ending(message.status, "")
            return message.log
        assert isinstance(message, Log)
        return message.text

    def close_stdin(self) -> None:
        if self._stdin != _CLOSED:
            os.close(self._stdin)
            self._stdin = _CLOSED

    def kill_after(self, seconds: float) -> None:
        self._send(KillAfter(seconds))

    async def wait_until_gone(self) -> Ending:
        while self._ending is None:
            message = await self._receive()
            if isinstance(message, Ending):
                self._ending = message
        return self._ending

    def abandon(self) -> None:
        """Closes all our ends. The supervisor then kills whatever is left."""
        self._supervisor.close()
        self.close_stdin()
        if self._stdout != _CLOSED:
            os.close(self._stdout)
            self._stdout = _CLOSED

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
