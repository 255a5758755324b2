"""A table that builds only the rows in sight, so that refilling it with thousands costs nothing.

Textual's DataTable keeps every cell, and a thousand ratings a second would hold the keys up.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from arena.base.plain_text import plain
from arena.tui.palette import MUTED

Row = TypeVar("Row")
# A function gets the width of its column.
Cell = str | Content | Callable[[int], Content]


class Column(NamedTuple):
    title: str
    width: int
    # Its share of any width to spare.
    stretch: int = 0
    right: bool = False


class Sheet(Widget, Generic[Row], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "page(-1000000)", show=False),
        Binding("end", "page(1000000)", show=False),
        Binding(
            "enter", "open", "Open", tooltip="Open the marked row. A click marks a row, and a second one opens it."
        ),
    ]

    @dataclass
    class Opened(Message):
        sheet: "Sheet[Any]"
        row: Any

        @property
        def control(self) -> Widget:
            return self.sheet

    @dataclass
    class HeaderClicked(Message):
        column: int

    def __init__(
        self,
        title: str,
        columns: Sequence[Column],
        cells: Callable[[Row], Sequence[Cell]],
        *,
        key: Callable[[Row], object] = id,
        empty: str = "Nothing yet.",
        id: str | None = None,
        opens: bool = True,
    ) -> None:
        super().__init__(id=id, classes="panel")
        self.border_title = Content(title)
        self.columns = columns
        self.rows: Sequence[Row] = []
        self.empty = empty
        self._cells, self._key, self._opens = cells, key, opens
        self._cursor = self._top = 0

    @property
    def marked(self) -> Row | None:
        return self.rows[self._cursor] if self.rows else None

    @property
    def _header_lines(self) -> int:
        return int(any(column.title for column in self.columns))

    @property
    def _room(self) -> int:
        return max(1, self.size.height - self._header_lines)

    def fill(self, rows: Sequence[Row], *, from_top: bool = False) -> None:
        """Once the mark has been moved, it follows its row."""
        followed = self._key(self.rows[self._cursor]) if self._cursor and not from_top else None
        self.rows = rows
        found = (index for index, row in enumerate(rows) if followed is not None and self._key(row) == followed)
        self._put_cursor(0 if from_top else next(found, self._cursor))

    def _put_cursor(self, index: int) -> None:
        self._cursor = max(0, min(index, len(self.rows) - 1))
        self._top = max(0, self._cursor - self._room + 1, min(self._top, self._cursor, len(self.rows) - self._room))
        subtitle = f"{self._cursor + 1:,} of {len(self.rows):,}" if len(self.rows) > self._room else ""
        if subtitle != (self.border_subtitle or ""):
            self.border_subtitle = subtitle
        self.refresh()

    def _widths(self) -> list[int]:
        spare = max(0, self.size.width - sum(column.width + 1 for column in self.columns))
        shares = sum(column.stretch for column in self.columns) or 1
        return [column.width + spare * column.stretch // shares for column in self.columns]

    def _line(self, mark: str, cells: Sequence[Cell]) -> Content:
        parts = []
        for cell, column, width in zip(cells, self.columns, self._widths(), strict=True):
            if not width:
                continue
            text = Content(plain(cell)) if isinstance(cell, str) else cell if isinstance(cell, Content) else cell(width)
            text = text.truncate(width, ellipsis=True)
            gap = width - text.cell_length
            parts.append(text.pad_left(gap) if column.right else text.pad_right(gap))
        return (mark + Content(" ").join(parts)).truncate(self.size.width, pad=True)

    def render(self) -> Content:
        lines = [self._line(" ", [column.title for column in self.columns]).stylize(MUTED)] * self._header_lines
        for index in range(self._top, min(len(self.rows), self._top + self._room)):
            marked = self.has_focus and index == self._cursor
            line = self._line("›" if marked else " ", self._cells(self.rows[index]))
            lines.append(line.stylize("bold on $panel") if marked else line)
        return Content("\n").join(lines if self.rows else [*lines, Content.styled(f" {self.empty}", MUTED)])

    def action_move(self, rows: int) -> None:
        self._put_cursor(self._cursor + rows)

    def action_page(self, pages: int) -> None:
        self.action_move(pages * self._room)

    def action_open(self) -> None:
        if self.rows and self._opens:
            self.post_message(self.Opened(self, self.marked))

    def on_resize(self) -> None:
        self.action_move(0)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-3)

    def on_click(self, event: events.Click) -> None:
        if (spot := event.get_content_offset(self)) is None:
            return
        if spot.y < self._header_lines:
            ends = [sum(self._widths()[: count + 1]) + count + 1 for count in range(len(self.columns) - 1)]
            self.post_message(self.HeaderClicked(sum(spot.x > end for end in ends)))
        elif (index := self._top + spot.y - self._header_lines) == self._cursor:
            self.action_open()
        elif index < len(self.rows):
            self._put_cursor(index)
