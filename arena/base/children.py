"""Starts another of the arena's own programs."""

import signal
import subprocess
import sys
from typing import Any

from arena.sandbox.starting import tied_to_us


def start_module(module: str, *arguments: object, **streams: Any) -> "subprocess.Popen[bytes]":
    """It is told to stop when we die. Call this from the main thread, since Linux takes the thread for the parent."""
    # -P: a file in the current folder must not stand in for one of our modules.
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return subprocess.Popen(
        tied_to_us(command, signal.SIGTERM),
        **{"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, **streams},
        start_new_session=True,
    )


async def ended(process: "subprocess.Popen[bytes]") -> int:
    """If we are cancelled first, it is stopped."""
    import trio

    try:
        while process.poll() is None:
            await trio.sleep(0.05)
    finally:
        if process.poll() is None:
            process.terminate()
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(process.wait)
    return process.returncode
