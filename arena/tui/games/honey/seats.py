"""A panel for each seat."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from arena.model.playback import Frame
from arena.tui.games.honey.faces import Play, latest_reveal, on_table
from arena.tui.games.look import TableView
from arena.tui.palette import BLUE, GOLD, GREEN, MUTED, VIOLET
from engine.game import Json
from engine.honey.cards import Card
from engine.honey.position import FULL_BELLY, SWARMS_TO_END

# A panel that is this wide has room for the honey meter.
_ROOMY = len("honey  7 ■■■■■■■·")


class SeatPanels(TableView):
    """A row of panels, each with one seat's counters and its latest card."""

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
        self._cards = cards
        self._names = names
        self._panels = [Static() for _ in names]
        self._frames: Sequence[Frame] = ()
        self._thinking: Sequence[int] | None = None
        self._viewer: int | None = None

    def compose(self) -> ComposeResult:
        yield from self._panels

    def on_resize(self) -> None:
        if self._frames:
            self._draw()

    def show(self, frames: Sequence[Frame], thinking: Sequence[int] | None, seat: int | None = None) -> None:
        self._frames = frames
        self._thinking = thinking
        self._viewer = seat
        self._draw()

    def _draw(self) -> None:
        count = len(self._names)
        plays = latest_reveal(self._frames, self._cards).plays
        for place, panel in enumerate(self._panels):
            # The viewer sits in the middle, and each seat has its left neighbour on its left.
            seat = ((self._viewer or 0) + count // 2 - place) % count
            self._draw_panel(panel, seat, plays[seat] if plays else None)

    def _draw_panel(self, panel: Static, seat: int, play: Play | None) -> None:
        frame = self._frames[-1]
        count = len(self._names)
        roomy = self.size.width // count - 2 >= _ROOMY
        lines = _holdings(frame.view["players"][seat], roomy)
        subtitle = _relation(seat, self._viewer, count)
        if self._thinking is None:
            deciding = seat in frame.deciding
            if play:
                lines += on_table(play)
                if play.card.gift:
                    subtitle = "gift"
        else:
            deciding = seat in self._thinking
            lines.append(Content.styled("choosing…", MUTED) if deciding else Content.styled("✓ has chosen", GREEN))
        panel.update(Content("\n").join(lines), layout=False)
        panel.border_title = Content("You" if seat == self._viewer else self._names[seat])
        panel.border_subtitle = Content(subtitle)
        panel.set_class(deciding, "deciding")


def _relation(seat: int, viewer: int | None, count: int) -> str:
    """Says which of the viewer's neighbours a seat is, if it is one."""
    if viewer is None:
        return ""
    is_left = seat == (viewer + 1) % count
    is_right = seat == (viewer - 1) % count
    if is_left and is_right:
        return "← both sides →"
    if is_left:
        return "← left"
    return "right →" if is_right else ""


def _meter(count: int, full: int, mark: str, colour: str) -> Content:
    return Content.assemble((mark * min(count, full), colour), ("·" * (full - count), MUTED))


def _holdings(player: Json, roomy: bool) -> list[Content]:
    """Returns the lines for a seat's swarms, honey, experience and hand."""
    swarms = player["swarms"]
    honey = player["honey"]
    holds = player["holds"]
    overflow = "+" if swarms > SWARMS_TO_END else ""
    belly = Content(" ") + _meter(honey, FULL_BELLY, "■", GOLD) if roomy else Content.styled(f" of {FULL_BELLY}", MUTED)
    return [
        Content.assemble("swarms ", _meter(swarms, SWARMS_TO_END, "●", VIOLET), overflow),
        Content.assemble("honey  ", (str(honey), f"bold {GOLD}"), belly),
        Content.assemble(
            "exp ",
            (f"{player['experience']:<2}", f"bold {GREEN}"),
            (" hand " if roomy else " ", MUTED),
            (f"{holds['honey']}h ", GOLD),
            (f"{holds['research']}r", BLUE),
        ),
    ]
