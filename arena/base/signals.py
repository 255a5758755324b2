"""Runs async work from a command, and turns Ctrl-C and SIGTERM into an orderly stop."""

import signal
from collections.abc import Awaitable, Callable

import trio

from arena.base.errors import first_in


def run_until_stopped(work: Callable[[], Awaitable[object]]) -> bool:
    """True if the work finished, False if a signal stopped it.

    The stop lands only at an `await`, so it never falls between storing a result and announcing it.
    """
    finished = False
    # Under `nohup`, SIGHUP is ignored and must stay so.
    hangup = [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []

    async def main() -> None:
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM, *hangup) as signals:
            async with trio.open_nursery() as nursery:

                async def stop_on_signal() -> None:
                    async for _ in signals:
                        nursery.cancel_scope.cancel()

                nursery.start_soon(stop_on_signal)
                await work()
                nonlocal finished
                finished = True
                nursery.cancel_scope.cancel()

    try:
        trio.run(main)
    except BaseExceptionGroup as group:
        error = first_in(group)
        raise error from error.__cause__
    except KeyboardInterrupt:
        pass  # A second Ctrl-C, delivered after the clean-up.
    return finished
