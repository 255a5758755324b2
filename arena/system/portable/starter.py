"""Starts bots on macOS and Windows."""

import errno
import os
import subprocess

import trio

from arena.system.bot_process import BotProcess, error_for
from arena.system.launch import Launch
from arena.system.portable.process import PortableProcess
from arena.system.portable.tree import Tree
from arena.system.portable.trees import open_trees

_TIME_TO_CLOSE = 5


class PortableStarter:
    """A `BotStarter` whose bots are children of this process."""

    def __init__(self) -> None:
        self._trees = open_trees()
        self._bots: list[PortableProcess] = []

    async def start(self, launch: Launch) -> BotProcess:
        # `require_sandbox` has refused long before. This makes sure that no slip there runs a stranger's bot freely.
        assert launch.bubblewrap is None
        try:
            tree = self._trees.new_tree()
            process = await _spawn(tree, launch)
        except OSError as error:
            raise error_for(launch, error.errno or errno.EIO, error.filename or launch.argv[0]) from None
        bot = PortableProcess(process, tree, launch)
        # A nursery would wrap every error of the referee's in a group. `close` waits for this task instead.
        trio.lowlevel.spawn_system_task(bot.supervise)
        self._bots = [each for each in self._bots if not each.gone.is_set()]
        self._bots.append(bot)
        return bot

    async def close(self) -> None:
        with trio.move_on_after(_TIME_TO_CLOSE, shield=True):
            for bot in self._bots:
                bot.abandon()
            for bot in self._bots:
                await bot.gone.wait()
        self._trees.close()


async def _spawn(tree: Tree, launch: Launch) -> trio.Process:
    """Starts the tree's first process. If that fails, nothing of the tree is left."""
    try:
        if not os.path.isdir(launch.folder):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), launch.folder)
        argv, options = tree.spawning(launch)
        # A process that was started must also be adopted.
        with trio.CancelScope(shield=True):
            pipe = subprocess.PIPE
            process = await trio.lowlevel.open_process(argv, stdin=pipe, stdout=pipe, stderr=pipe, **options)
        tree.adopt(process.pid)
    except BaseException:
        tree.kill()
        raise
    return process
