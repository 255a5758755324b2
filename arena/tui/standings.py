"""The standings, with each rating's interval and its recent movement."""

from collections import deque
from collections.abc import Sequence

from rich.text import Text
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from arena.plain import plain
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from ladder.ratings import Standing

# Movement is measured against the standings of this many updates ago.
_MEMORY = 20
_FIXED = {"#": 2, "Elo": 4, "±": 4, "Move": 4, "Played": 6}


class StandingsTable(DataTable[Text]):
    def __init__(self) -> None:
        super().__init__(cursor_type="none", cell_padding=0)
        self.border_title = "Standings"
        self._standings: Sequence[Standing] = []
        self._earlier: deque[dict[str, float]] = deque(maxlen=_MEMORY)
        self._widths = (0, 0)

    def show(self, standings: Sequence[Standing]) -> None:
        self._standings = standings
        self._earlier.append({each.bot: each.elo for each in standings if each.matches})
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if not (standings := self._standings):
            return
        place_width = max(_FIXED["#"], len(str(len(standings))))
        spare = self.size.width - place_width - sum(_FIXED.values()) - len(_FIXED) - 2
        name_width = max(6, min(max(Text(each.bot).cell_len for each in standings), spare - 10))
        bar_width = max(1, spare - name_width)
        widths = [place_width, name_width, *list(_FIXED.values())[1:], bar_width]
        if (name_width, bar_width) != self._widths:
            self._widths = name_width, bar_width
            self.clear(columns=True)
            headers = ["#", "Bot", "Elo", "±", "Move", "Played", "95% range"]
            for header, width in zip(_fitted([Text(header) for header in headers], widths), widths, strict=True):
                self.add_column(header, width=width + 1)
        scale = _scale(standings)
        for row, standing in enumerate(standings):
            cells = _fitted([*self._figures(row + 1, standing), _interval_bar(standing, scale, bar_width)], widths)
            if row == self.row_count:
                self.add_row(*cells)
            for column, (shown, cell) in enumerate(zip(self.get_row_at(row), cells, strict=True)):
                if shown != cell:
                    self.update_cell_at(Coordinate(row, column), cell)

    def _figures(self, place: int, standing: Standing) -> list[Text]:
        before = next((past[standing.bot] for past in self._earlier if standing.bot in past), standing.elo)
        move = max(-999, min(999, round(standing.elo - before)))
        return [
            Text(str(place), MUTED),
            Text(plain(standing.bot), "bold"),
            Text(f"{standing.elo:.0f}", GOLD),
            Text(f"{standing.high - standing.elo:.0f}", MUTED),
            Text(f"▲{move}", GREEN) if move > 0 else Text(f"▼{-move}", RED) if move else Text(""),
            Text(str(standing.matches) if standing.matches < 10**6 else f"{standing.matches / 1e6:.1f}M"),
        ]


def _fitted(cells: list[Text], widths: list[int]) -> list[Text]:
    for column, (cell, width) in enumerate(zip(cells, widths, strict=True)):
        cell.truncate(width, overflow="ellipsis")
        cell.align("left" if column in (1, len(cells) - 1) else "right", width)
    return cells


def _scale(standings: Sequence[Standing]) -> tuple[float, float]:
    """A newcomer's huge interval runs off the ends, so that it does not squash the others."""
    elos = [each.elo for each in standings]
    low = max(min(each.low for each in standings), min(elos) - 150)
    return low, min(max(each.high for each in standings), max(elos) + 150)


def _interval_bar(standing: Standing, scale: tuple[float, float], width: int) -> Text:
    def column(elo: float) -> int:
        return max(0, min(width - 1, round((elo - scale[0]) / (scale[1] - scale[0]) * (width - 1))))

    low, middle, high = column(standing.low), column(standing.elo), column(standing.high)
    return Text.assemble(" " * low, ("─" * (middle - low), MUTED), ("●", GOLD), ("─" * (high - middle), MUTED))
