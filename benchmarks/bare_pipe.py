"""The limit: blocking writes and reads with four instant bots, and no game, no clock and no check."""

import os
import subprocess
import time
from contextlib import ExitStack

from benchmarks.harness import instant_bot

REQUEST = b'{"type":"act","id":1,"view":"%s","legal":["a","b"]}\n'
REQUEST %= b"x" * (900 - len(REQUEST) + 2)


def round_trips_a_second(rounds: int = 60_000) -> float:
    with ExitStack() as stack:
        pipes = []
        for _ in range(4):
            bot = stack.enter_context(subprocess.Popen([instant_bot()], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
            assert bot.stdin
            assert bot.stdout
            pipes.append((bot.stdin.fileno(), bot.stdout.fileno()))
        _exchange(pipes, 100)
        began = time.perf_counter()
        _exchange(pipes, rounds)
        return 4 * rounds / (time.perf_counter() - began)


def _exchange(pipes: list[tuple[int, int]], rounds: int) -> None:
    for _ in range(rounds):
        for to_bot, _ in pipes:
            os.write(to_bot, REQUEST)
        for _, from_bot in pipes:
            os.read(from_bot, 4096)
