"""Runs async work from a command, and turns Ctrl-C and SIGTERM into an orderly stop."""

import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager

import trio

from arena.base.errors import first_in


def open_stop_signals() -> AbstractContextManager[AsyncIterator[int]]:
    """Within the block, the signals that mean "stop" end nothing. They come out of the iterator instead."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    # Under `nohup`, SIGHUP is ignored and must stay so.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return trio.open_signal_receiver(*numbers)


async def until_signal(signals: AsyncIterator[int], work: Callable[[], Awaitable[object]]) -> bool:
    """Does the work, and cancels it at the first signal. Returns whether it finished."""
    finished = False

    async def cancel_on_signal() -> None:
        async for _ in signals:
            nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(cancel_on_signal)
        await work()
        finished = True
        nursery.cancel_scope.cancel()
    return finished


def run_until_stopped(work: Callable[[], Awaitable[object]]) -> bool:
    """Runs the work under trio. Returns True if it finished, and False if a signal stopped it.

    The stop lands only at an `await`, so it never falls between storing a result and announcing it.
    """
    finished = False

    async def main() -> None:
        nonlocal finished
        with open_stop_signals() as signals:
            finished = await until_signal(signals, work)

    try:
        trio.run(main)
    except BaseExceptionGroup as group:
        error = first_in(group)
        raise error from error.__cause__
    except KeyboardInterrupt:
        pass  # A second Ctrl-C, delivered after the clean-up.
    return finished
