"""A panel for each seat."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from arena.model.playback import Frame
from arena.tui.games.honey.faces import latest_reveal, on_table
from arena.tui.games.look import TableView
from arena.tui.palette import BLUE, GOLD, GREEN, MUTED, VIOLET
from engine.game import Json
from engine.honey.cards import Card
from engine.honey.position import FULL_BELLY, SWARMS_TO_END

_ROOMY = len("honey  7 ■■■■■■■·")


class SeatPanels(TableView):
    DEFAULT_CSS = """
    SeatPanels {
        height: 8;
        layout: horizontal;
        align-horizontal: center;

        Static {
            width: 1fr;
            max-width: 30;
            height: 100%;
            border: round $muted 60%;
            border-title-color: $foreground;
            border-title-style: bold;
            border-subtitle-color: $muted;
            text-wrap: nowrap;
            text-overflow: ellipsis;
        }

        Static.deciding {
            border: heavy $gold;
        }
    }
    """

    def __init__(self, cards: Mapping[str, Card], names: Sequence[str]) -> None:
        super().__init__()
        self._cards, self._names = cards, names
        self._panels = [Static() for _ in names]
        self._shown: tuple[Sequence[Frame], Sequence[int] | None, int | None] | None = None

    def compose(self) -> ComposeResult:
        yield from self._panels

    def on_resize(self) -> None:
        if self._shown:
            self.show(*self._shown)

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        self._shown = frames, thinking, seat
        count, (_, plays) = len(self._names), latest_reveal(frames, self._cards)
        roomy = self.size.width // count - 2 >= _ROOMY
        for place, panel in enumerate(self._panels):
            # The viewer sits in the middle, and each seat has its left neighbour on its left.
            number = ((seat or 0) + count // 2 - place) % count
            lines = _holdings(frames[-1].view["players"][number], roomy)
            if thinking is not None:
                waiting = number in thinking
                lines.append(Content.styled("choosing…" if waiting else "✓ has chosen", MUTED if waiting else GREEN))
            elif plays:
                lines += on_table(plays[number])
            panel.update(Content("\n").join(lines), layout=False)
            panel.border_title = Content("You" if number == seat else self._names[number])
            gift = thinking is None and plays and plays[number].card.gift
            panel.border_subtitle = Content("gift" if gift else _relation(number, seat, count))
            panel.set_class(number in (frames[-1].deciding if thinking is None else thinking), "deciding")


def _relation(number: int, seat: int | None, count: int) -> str:
    if seat is None:
        return ""
    left, right = number == (seat + 1) % count, number == (seat - 1) % count
    return "← both sides →" if left and right else "← left" if left else "right →" if right else ""


def _meter(count: int, full: int, mark: str, colour: str) -> Content:
    return Content.assemble((mark * min(count, full), colour), ("·" * (full - count), MUTED))


def _holdings(player: Json, roomy: bool) -> list[Content]:
    swarms, honey, holds = player["swarms"], player["honey"], player["holds"]
    belly = Content(" ") + _meter(honey, FULL_BELLY, "■", GOLD) if roomy else Content.styled(f" of {FULL_BELLY}", MUTED)
    return [
        Content.assemble("swarms ", _meter(swarms, SWARMS_TO_END, "●", VIOLET), "+" * (swarms > SWARMS_TO_END)),
        Content.assemble("honey  ", (str(honey), f"bold {GOLD}"), belly),
        Content.assemble(
            "exp ",
            (f"{player['experience']:<2}", f"bold {GREEN}"),
            (" hand " if roomy else " ", MUTED),
            (f"{holds['honey']}h ", GOLD),
            (f"{holds['research']}r", BLUE),
        ),
    ]
