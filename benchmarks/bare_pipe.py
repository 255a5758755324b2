"""Measures the limit for any referee: blocking writes and reads with four instant bots, and no game, clock or check."""

import os
import subprocess
import time
from contextlib import ExitStack
from typing import NamedTuple

from benchmarks.harness import instant_bot

BOTS = 4
REQUEST_BYTES = 900
_BEFORE_VIEW = b'{"type":"act","id":1,"view":"'
_AFTER_VIEW = b'","legal":["a","b"]}\n'
REQUEST = _BEFORE_VIEW.ljust(REQUEST_BYTES - len(_AFTER_VIEW), b"x") + _AFTER_VIEW
_WARM_UP_ROUNDS = 100


class _Pipes(NamedTuple):
    """The descriptors of one bot's stdin and stdout."""

    to_bot: int
    from_bot: int


def round_trips_a_second(rounds: int = 60_000) -> float:
    with ExitStack() as stack:
        pipes = [_start_bot(stack) for _ in range(BOTS)]
        _exchange(pipes, _WARM_UP_ROUNDS)
        began = time.perf_counter()
        _exchange(pipes, rounds)
        return BOTS * rounds / (time.perf_counter() - began)


def _start_bot(stack: ExitStack) -> _Pipes:
    bot = stack.enter_context(subprocess.Popen([instant_bot()], stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    assert bot.stdin
    assert bot.stdout
    return _Pipes(bot.stdin.fileno(), bot.stdout.fileno())


def _exchange(pipes: list[_Pipes], rounds: int) -> None:
    # Plain lists, since looking a field up in the loop would slow the limit that is being measured.
    to_bots = [each.to_bot for each in pipes]
    from_bots = [each.from_bot for each in pipes]
    for _ in range(rounds):
        for to_bot in to_bots:
            os.write(to_bot, REQUEST)
        for from_bot in from_bots:
            os.read(from_bot, 4096)
