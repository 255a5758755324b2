"""Printing. Everything goes through `plain`, and nothing is read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.plain import plain, plain_lines


def console(stderr: bool = False) -> Console:
    to_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    # A pipe has no width to fit, and its reader wants names whole.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=None if to_terminal else 10_000)


def say(text: str = "", style: str = "") -> None:
    """To stdout. Lines are left for the terminal to wrap, so that a command in one can be copied."""
    console().print(Text(plain_lines(text), style), soft_wrap=True)


def show_point(mark: str, name: str, words: str) -> None:
    say(f"{mark:5} {name:17} {words}", {"ok": "green", "note": "yellow", "FAIL": "bold red", "skip": "dim"}[mark])


def warn(text: str) -> None:
    print(plain_lines(text), file=sys.stderr, flush=True)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: Sequence[str] = ("Bot",)) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(Text(plain(header)), justify="left" if header in left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(str(cell))) for cell in row))
    console().print(table)


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def milliseconds(ms: float | None) -> str:
    return "-" if ms is None else f"{ms:.2f} ms" if ms < 10 else f"{ms:,.0f} ms"
