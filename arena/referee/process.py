"""The referee's end of a bot's process: two pipes, and a line to its keeper."""

from __future__ import annotations

import errno
import fcntl
import json
import os
import socket
import subprocess
import sys
import termios
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass

import trio

from arena.base.children import Child
from arena.base.cpu_times import CpuMeter
from arena.base.errors import MachineFailure
from arena.model.program import Program
from arena.sandbox.orders import order_for
from engine.game import Json

# How long a bot may take to exit after its stdin closes.
QUIT_GRACE = 0.5
_KEEPER_PATIENCE = 30.0
_OUT_OF_RESOURCES = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.ENOSPC, errno.EIO)


class CannotRun(OSError):
    """The bot's own command is wrong."""


@dataclass(frozen=True)
class Ending:
    # As in `subprocess`: negative for a signal. None if it was still running, and we killed it.
    status: int | None
    log: str
    # What it did, if it was killed for passing a limit.
    excess: str | None = None
    # False if the sandbox never got as far as its command.
    ran: bool = True


class BotProcess:
    def __init__(self, program: Program, stdin: int, stdout: int, line: socket.socket) -> None:
        self.program = program
        self.stdin = stdin
        self.stdout = stdout
        self._line = line
        self._ending: Ending | None = None
        self._unsent = b""
        self.deaf = False
        self.cpu: CpuMeter

    async def await_launch(self) -> None:
        packet = await self._hear()
        if code := packet.get("refused"):
            if code in _OUT_OF_RESOURCES:
                raise MachineFailure(f"the machine could not start a process: {os.strerror(code)}")
            # In the sandbox, the program that would not run is bubblewrap.
            if self.program.confinement.sandbox or packet["file"] == self.program.folder:
                raise MachineFailure(f"{packet['file']}: {os.strerror(code)}")
            raise CannotRun(code, os.strerror(code), packet["file"])
        self.cpu = CpuMeter(packet["keeper"])

    def write(self, data: bytes = b"") -> None:
        """Never blocks. What does not fit in the pipe goes out with a later call."""
        data = self._unsent + data
        try:
            self._unsent = data[os.write(self.stdin, data) :]
        except BlockingIOError:
            self._unsent = data
        except BrokenPipeError:
            self._unsent, self.deaf = b"", True

    @property
    def backed_up(self) -> bool:
        return bool(self._unsent)

    def unread_bytes(self) -> int:
        in_pipe = int.from_bytes(fcntl.ioctl(self.stdin, termios.FIONREAD, bytes(4)), sys.byteorder)
        return in_pipe + len(self._unsent)

    async def take_log(self) -> str:
        """What it wrote to stderr since the last call."""
        self._tell(log=True)
        packet = await self._hear()
        if "exit" in packet:
            self._ending = Ending(packet["exit"], "")
        return str(packet["log"])

    def kill_after(self, seconds: float) -> None:
        self._tell(quit=seconds)

    def ask_to_quit(self) -> None:
        self._close_stdin()
        self.kill_after(QUIT_GRACE)

    async def ending(self) -> Ending:
        """After `kill_after` or `ask_to_quit`: returns once it is gone, with all its descendants."""
        try:
            if self._ending is None:
                packet = await self._hear()
                self._ending = Ending(packet["exit"], packet["log"], packet["excess"], packet["ran"])
            return self._ending
        finally:
            self.abandon()

    def abandon(self) -> None:
        """Let go at once. The keeper kills whatever is left."""
        self._line.close()
        self._close_stdin()
        if self.stdout >= 0:
            os.close(self.stdout)
            self.stdout = -1

    def _close_stdin(self) -> None:
        if self.stdin >= 0:
            os.close(self.stdin)
            self.stdin = -1

    def _tell(self, **packet: object) -> None:
        with suppress(ConnectionError):  # `_hear` reports it.
            self._line.send(json.dumps(packet).encode())

    async def _hear(self) -> Json:
        with trio.move_on_after(_KEEPER_PATIENCE):
            await trio.lowlevel.wait_readable(self._line)
        with suppress(ConnectionError, BlockingIOError):
            if packet := self._line.recv(1 << 17):
                heard: Json = json.loads(packet)
                return heard
        raise MachineFailure("the process that keeps a bot was killed or could not start")


class Launcher:
    """Starts bots. Get one from `open_launcher`."""

    def __init__(self) -> None:
        self._orders: socket.socket | None = None
        self._process: Child | None = None

    async def launch(self, program: Program) -> BotProcess:
        try:
            process = self._order(program)
        except OSError as error:
            raise MachineFailure(f"the machine could not start a process: {error.strerror}") from error
        try:
            await process.await_launch()
        except BaseException:
            process.abandon()
            raise
        return process

    def _order(self, program: Program) -> BotProcess:
        with ExitStack() as theirs, ExitStack() as ours:
            bot_stdin, stdin = os.pipe()
            theirs.callback(os.close, bot_stdin)
            ours.callback(os.close, stdin)
            stdout, bot_stdout = os.pipe()
            theirs.callback(os.close, bot_stdout)
            ours.callback(os.close, stdout)
            line, keeper_line = socket.socketpair(type=socket.SOCK_SEQPACKET)
            theirs.enter_context(keeper_line)
            ours.enter_context(line)
            for descriptor in (stdin, stdout, line.fileno()):
                os.set_blocking(descriptor, False)
            order = json.dumps(order_for(program.argv, program.folder or os.getcwd(), program.confinement)).encode()
            socket.send_fds(self._running(), [order], [keeper_line.fileno(), bot_stdin, bot_stdout])
            ours.pop_all()
        return BotProcess(program, stdin, stdout, line)

    def _running(self) -> socket.socket:
        if self._orders and self._process and self._process.status() is None:
            return self._orders
        if self._orders:
            self._orders.close()
        self._orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._process = Child("arena.referee.launcher", connection=theirs, stderr=subprocess.DEVNULL, bare=True)
        # A bare child does not watch its stdin. The launcher ends when `orders` is closed.
        self._process.ask_to_stop()
        return self._orders

    async def close(self) -> None:
        if self._orders:
            self._orders.close()
        # The launcher exits after its last keeper, so then no bot is left.
        with trio.move_on_after(5, shield=True):
            while self._process and self._process.status() is None:
                await trio.sleep(0.002)


@asynccontextmanager
async def open_launcher() -> AsyncIterator[Launcher]:
    launcher = Launcher()
    try:
        yield launcher
    finally:
        await launcher.close()
