"""Printing. Everything goes through `plain`, and nothing is read as markup."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.base.plain_text import plain, plain_lines

# Rich takes a second for 3,000 rows.
_MOST_TO_LAY_OUT = 200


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
    lines = [list(map(plain, headers)), *([plain(str(cell)) for cell in row] for row in rows)]
    if len(lines) > _MOST_TO_LAY_OUT:
        print(_padded(lines, [header in left for header in headers]))
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header, title in zip(headers, lines[0], strict=True):
        table.add_column(Text(title), justify="left" if header in left else "right", overflow="fold")
    for line in lines[1:]:
        table.add_row(*map(Text, line))
    console().print(table)


def _padded(lines: list[list[str]], to_the_left: list[bool]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def fitted(cell: str, width: int, left: bool) -> str:
        return cell + " " * (width - cell_len(cell)) if left else " " * (width - cell_len(cell)) + cell

    return "\n".join("  ".join(map(fitted, line, widths, to_the_left)) for line in lines)


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def milliseconds(ms: float | None) -> str:
    return "-" if ms is None else f"{ms:.2f} ms" if ms < 10 else f"{ms:,.0f} ms"
