"""The panel in which one match is played out."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from arena.reports.terminal import ordinal
from arena.tui.on_air import Broadcast
from arena.tui.pacer import Pacer
from arena.tui.palette import GOLD, RED
from arena.tui.tables import TableView, table_view


class Stage(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.pacer: Pacer | None = None
        self._view: TableView | None = None
        self._drawn: object = None
        self.border_title = "Table"

    def compose(self) -> ComposeResult:
        yield Static("Waiting for the first match…", id="waiting")
        yield Static(id="result")

    async def put_on(self, broadcast: Broadcast) -> None:
        view = table_view(broadcast.ruleset.load(), broadcast.names)
        self.pacer = None
        async with self.batch():
            await self.query("#waiting, TableView").remove()
            await self.mount(view, before="#result")
        self._view, self.pacer = view, Pacer(broadcast, view.dwell)
        self.draw()

    def draw(self) -> None:
        if not (pacer := self.pacer) or not (view := self._view):
            return
        broadcast, thinking = pacer.broadcast, pacer.thinking()
        scene = (broadcast.match, pacer.position, thinking, broadcast.record is None, view.size)
        if scene == self._drawn:
            return
        self._drawn = scene
        view.show(broadcast.frames[: pacer.position + 1], thinking)
        stage = "final" if pacer.at_result else view.caption(pacer.frame, choosing=thinking is not None)
        self.border_title = Text(f"Table {broadcast.match} · {stage}")
        self.border_subtitle = "slowed down" if broadcast.record else "in play"
        result = self.query_one("#result", Static)
        result.display = pacer.at_result
        result.update(_places(broadcast))


def _places(broadcast: Broadcast) -> Text:
    seats = zip(broadcast.record.seats, broadcast.names, strict=True) if broadcast.record else ()
    return Text("   ").join(
        Text(f"{name} forfeited ({seat.fault.kind})", RED)
        if seat.fault
        else Text(f"{ordinal(seat.rank)} {name}", f"bold {GOLD}" if seat.rank == 1 else "")
        for seat, name in sorted(seats, key=lambda each: each[0].rank)
    )
