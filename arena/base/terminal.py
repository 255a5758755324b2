"""Prints for a person. Everything goes through `plain`, and nothing is read as markup."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from arena.base.plain_text import plain, plain_lines

# Rich is imported where it is used, since many of our processes only ever `warn`.
if TYPE_CHECKING:
    from rich.console import Console

# Rich takes a second for 3,000 rows.
_MOST_TO_LAY_OUT = 200
_MARK_STYLES = {"ok": "green", "note": "yellow", "FAIL": "bold red", "skip": "dim"}


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    to_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    # A pipe has no width to fit, and its reader wants names whole.
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=None if to_terminal else 10_000)


def say(text: str = "", style: str = "") -> None:
    """Prints to stdout. Lines are left for the terminal to wrap, so that a command in one can be copied."""
    from rich.text import Text

    console().print(Text(plain_lines(text), style), soft_wrap=True)


def show_point(mark: str, name: str, words: str) -> None:
    """Prints one line of a checklist, such as that of `arena check`."""
    say(f"{mark:5} {name:17} {words}", _MARK_STYLES[mark])


def warn(text: str) -> None:
    """Prints to stderr, where all goes that is not a result."""
    print(plain_lines(text), file=sys.stderr, flush=True)


def show_table(headers: Sequence[str], rows: Iterable[Sequence[object]], left: Sequence[str] = ("Bot",)) -> None:
    """Prints a table to stdout. The columns named in `left` are set to the left, and the others to the right."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    lines = [[plain(header) for header in headers]]
    for row in rows:
        lines.append([plain(str(cell)) for cell in row])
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
    """Lays out a long table with spaces alone."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def fitted(cell: str, width: int, left: bool) -> str:
        padding = " " * (width - cell_len(cell))
        return cell + padding if left else padding + cell

    return "\n".join("  ".join(map(fitted, line, widths, to_the_left)) for line in lines)


def ordinal(place: int) -> str:
    """Such as "2nd", for a place at a table."""
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place, "th")
    return f"{place}{ending}"


def milliseconds(ms: float | None) -> str:
    if ms is None:
        return "-"
    return f"{ms:.2f} ms" if ms < 10 else f"{ms:,.0f} ms"
