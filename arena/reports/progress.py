"""A progress bar on stderr, if that is a terminal."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from arena.base.errors import MachineFailure
from arena.base.terminal import console, warn
from arena.model.match import MatchRequest

_REDRAW_EVERY = 0.1
_LOG_EVERY = 10


@contextmanager
def progress_bar(
    total: int | None, status: Callable[[], str] = str, *, wanted: bool = True
) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each match. `status` gives a few words on how things stand."""
    if not wanted or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress

    bar = progress.Progress(
        progress.BarColumn(bar_width=20),
        progress.MofNCompleteColumn() if total else progress.TextColumn("{task.completed:,.0f} matches"),
        progress.TimeRemainingColumn() if total else progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=console(stderr=True),
        transient=True,
        # No drawing thread: it would take turns with the referee while clocks run.
        auto_refresh=False,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=total)
    drawn_at = 0.0

    def advance() -> None:
        nonlocal drawn_at
        bar.advance(task)
        if time.monotonic() - drawn_at > _REDRAW_EVERY:
            bar.update(task, description=status(), refresh=True)
            drawn_at = time.monotonic()

    with bar:
        yield advance


@contextmanager
def status_line(status: Callable[[], str], *, at_once: bool = True) -> Iterator[Callable[[], None]]:
    """Yields a function to call often. A terminal gets one line that is redrawn, and a log a line now and then.

    Without `at_once`, work that ends soon shows nothing.
    """
    from rich.live import Live
    from rich.text import Text

    on_terminal = sys.stderr.isatty()
    every = _REDRAW_EVERY if on_terminal else _LOG_EVERY
    shown_at = -math.inf if at_once else time.monotonic()
    live = Live(console=console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False)

    def show() -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > every:
            shown_at = time.monotonic()
            if on_terminal:
                live.update(Text(status()), refresh=True)
            else:
                warn(status())

    with live if on_terminal else nullcontext():
        show()
        yield show


def warn_void(request: MatchRequest, failure: MachineFailure) -> None:
    warn(f"Match {request.match} is void, and is played again: {failure}.")
