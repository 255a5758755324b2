"""The referee's end of the launcher, through which every bot is started."""

import json
import os
import socket
import subprocess
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import trio

from arena.base.children import Child
from arena.base.errors import MachineFailure
from arena.model.program import Program
from arena.referee.process import BotProcess
from arena.sandbox.launches import launch_for

_TIME_TO_CLOSE = 5


class Launcher:
    """Starts bots. Get one from `open_launcher`. Its process starts with the first bot, and again if it is lost."""

    def __init__(self) -> None:
        self._connection: socket.socket | None = None
        self._child: Child | None = None

    async def launch(self, program: Program) -> BotProcess:
        """Raises `CannotRun` if the bot's command is at fault, and `MachineFailure` if the machine is."""
        try:
            process = self._request_launch(program)
        except OSError as error:
            raise MachineFailure(f"the machine could not start a process: {error.strerror}") from error
        try:
            await process.await_launch()
        except BaseException:
            process.abandon()
            raise
        return process

    def _request_launch(self, program: Program) -> BotProcess:
        """Makes the bot's pipes and the supervisor's socket, and sends their far ends to the launcher."""
        # The far ends are always closed here. Our own ends are closed only if something fails.
        with ExitStack() as far_ends, ExitStack() as our_ends:
            bot_stdin, stdin = os.pipe()
            far_ends.callback(os.close, bot_stdin)
            our_ends.callback(os.close, stdin)
            stdout, bot_stdout = os.pipe()
            far_ends.callback(os.close, bot_stdout)
            our_ends.callback(os.close, stdout)
            to_supervisor, to_referee = socket.socketpair(type=socket.SOCK_SEQPACKET)
            far_ends.enter_context(to_referee)
            our_ends.enter_context(to_supervisor)
            for descriptor in (stdin, stdout, to_supervisor.fileno()):
                os.set_blocking(descriptor, False)
            launch = launch_for(program.argv, program.folder or os.getcwd(), program.confinement)
            packet = json.dumps(launch).encode()
            socket.send_fds(self._live_connection(), [packet], [to_referee.fileno(), bot_stdin, bot_stdout])
            our_ends.pop_all()
        return BotProcess(program, stdin, stdout, to_supervisor)

    def _live_connection(self) -> socket.socket:
        if self._connection and self._is_running():
            return self._connection
        if self._connection:
            self._connection.close()
        self._connection, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._child = Child("arena.referee.launcher", connection=theirs, stderr=subprocess.DEVNULL, bare=True)
        # A bare child does not watch its stdin. The launcher ends when the connection is closed.
        self._child.ask_to_stop()
        return self._connection

    def _is_running(self) -> bool:
        return self._child is not None and self._child.status() is None

    async def close(self) -> None:
        """Waits for the launcher, which exits after its last supervisor. So afterwards no bot is left."""
        if self._connection:
            self._connection.close()
        with trio.move_on_after(_TIME_TO_CLOSE, shield=True):
            while self._is_running():
                await trio.sleep(0.002)


@asynccontextmanager
async def open_launcher() -> AsyncIterator[Launcher]:
    launcher = Launcher()
    try:
        yield launcher
    finally:
        await launcher.close()
