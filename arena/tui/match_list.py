"""The matches in play, and below them the latest results."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import Static

from arena.plain import plain
from arena.tui.on_air import Broadcast
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from engine.game import Json


class MatchList(Static):
    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Matches"

    def show(self, in_play: Sequence[Broadcast], recent: Sequence[Json]) -> None:
        self.border_title = f"Matches · {len(in_play)} in play"
        lines = [Text.assemble(("▶ ", GREEN), ", ".join(each.names)) for each in in_play]
        lines += map(_finish, recent)
        self.update(Text("\n").join(lines[: self.size.height]), layout=False)


def _finish(result: Json) -> Text:
    """Best first: `a > b = c`. A seat that forfeited has a cross."""
    line = Text("✓ ", MUTED)
    seats = sorted(result["seats"], key=lambda seat: seat["rank"])
    for index, seat in enumerate(seats):
        if index:
            line.append(" = " if seat["rank"] == seats[index - 1]["rank"] else " > ")
        if seat["fault"]:
            line.append(f"✗{plain(seat['bot'])}", RED)
        else:
            line.append(plain(seat["bot"]), GOLD if seat["rank"] == 1 else None)
    return line
