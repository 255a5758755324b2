"""Runs `arena watch` or `arena play` with no terminal, and ends its screen from outside.

Its arguments are the way of ending, some words to wait for on the screen, and then the command's own.
"""

import asyncio
import signal
import sys
import threading
from functools import partialmethod

from arena.cli import options
from arena.cli.main import main
from arena.tui.app import ArenaApp

CTRL_CLOSE_EVENT = 2


def send_signal():
    signal.raise_signal(signal.SIGBREAK if sys.platform == "win32" else signal.SIGHUP)


def close_window():
    """Calls the handler as Windows does, through its C address and in a new thread."""
    from arena.system.windows import console

    threading.Thread(target=console._handler(), args=[CTRL_CLOSE_EVENT], daemon=True).start()


async def end_the_screen(pilot):
    while wanted not in pilot.app.export_screenshot().replace("&#160;", " "):
        await asyncio.sleep(0.2)
    print(f"Saw {wanted}.", file=sys.__stdout__, flush=True)
    {"signal": send_signal, "window": close_window}[way]()


way = sys.argv.pop(1)
wanted = sys.argv.pop(1)
options.need_terminal = lambda complaint: None
ArenaApp.run = partialmethod(ArenaApp.run, headless=True, auto_pilot=end_the_screen)
main()
