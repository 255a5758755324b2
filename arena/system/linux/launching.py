"""The referee's end of the launcher, through which every bot is started."""

import sys
from typing import TYPE_CHECKING

assert sys.platform == "linux" or not TYPE_CHECKING

import json
import os
import socket
import subprocess
from contextlib import ExitStack

import trio

from arena.base.errors import MachineFailure
from arena.system.bot_process import BotProcess
from arena.system.children import Child
from arena.system.launch import Launch
from arena.system.linux.process import LinuxProcess

_TIME_TO_CLOSE = 5


class LinuxStarter:
    """A `BotStarter` that goes through the launcher. That starts with the first bot, and again if it is lost."""

    def __init__(self) -> None:
        self._connection: socket.socket | None = None
        self._child: Child | None = None

    async def start(self, launch: Launch) -> BotProcess:
        try:
            process = self._request_launch(launch)
        except OSError as error:
            raise MachineFailure(f"the machine could not start a process: {error.strerror}") from error
        try:
            await process.await_launch()
        except BaseException:
            process.abandon()
            raise
        return process

    def _request_launch(self, launch: Launch) -> LinuxProcess:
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
            packet = json.dumps(launch).encode()
            socket.send_fds(self._live_connection(), [packet], [to_referee.fileno(), bot_stdin, bot_stdout])
            our_ends.pop_all()
        return LinuxProcess(launch, stdin, stdout, to_supervisor)

    def _live_connection(self) -> socket.socket:
        if self._connection and self._is_running():
            return self._connection
        if self._connection:
            self._connection.close()
        self._connection, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._child = Child(
            "arena.system.linux.launcher", connection=theirs, stderr=subprocess.DEVNULL, bare=True, outlives_parent=True
        )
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
