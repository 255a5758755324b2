"""The panel in which one match is played out, and the choice of which."""

from collections import deque

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from arena.base.terminal import ordinal
from arena.tui.dashboard.on_air import Broadcast
from arena.tui.dashboard.pacer import Pacer
from arena.tui.dashboard.source import RECENT_RESULTS, TROUBLES
from arena.tui.dashboard.watch import Watch
from arena.tui.dialogs import titled
from arena.tui.games.look import Look, TableView
from arena.tui.palette import GOLD, MUTED


class Stage(Vertical):
    def __init__(self, ladder: Watch) -> None:
        super().__init__(classes="panel")
        self.pacer: Pacer | None = None
        # A match to show next, by its id. Empty is any other.
        self.wanted: str | None = None
        self._ladder = ladder
        self._shown: deque[str] = deque(maxlen=RECENT_RESULTS)
        self._scenery: tuple[Look, TableView] | None = None
        self._story = Static(Content.styled("Waiting for the first match…", MUTED), classes="story")
        self._drawn: object = None
        self.border_title = "Table"

    def compose(self) -> ComposeResult:
        yield self._story

    async def keep_filled(self) -> None:
        pacer, in_play = self.pacer, self._ladder.on_air.in_play
        if pacer and not (shown := pacer.broadcast).record and in_play.get(shown.match) is not shown:
            # It has left the feed. The rest of it is in the store, unless it was cut short.
            if whole := await self._stored(shown.match):
                pacer.broadcast = whole
            else:
                self.wanted = self.wanted or ""
        if (not pacer or pacer.finished or self.wanted is not None) and (broadcast := await self._next()):
            self.wanted, self.pacer = None, None
            self._shown.append(broadcast.match)
            table = broadcast.look.table()
            async with self.batch():
                await self.query(TableView).remove()
                await self.mount(table, before=self._story)
            self._scenery, self.pacer = (broadcast.look, table), Pacer(broadcast, broadcast.look.dwell)

    async def _next(self) -> Broadcast | None:
        in_play = self._ladder.on_air.in_play
        if self.wanted in in_play:
            return in_play[self.wanted] if in_play[self.wanted].frames else None
        if self.wanted and (wanted := await self._stored(self.wanted)):
            return wanted
        if live := [each for each in in_play.values() if each.frames and each.match not in self._shown]:
            return live[-1]
        stored = [result["match"] for result in self._ladder.pulse.recent]
        if stored and set(stored) <= set(self._shown):
            self._shown.clear()
        match = next((match for match in stored if match not in self._shown), None)
        return await self._stored(match) if match else None

    async def _stored(self, match: str) -> Broadcast | None:
        try:
            record = await self._ladder.source.replay(match)
            return Broadcast.of(record) if record else None
        except (*TROUBLES, ValueError):
            self._shown.append(match)
            return None

    def draw(self, pace: str) -> None:
        if not (pacer := self.pacer) or not self._scenery:
            return
        (look, table), broadcast, thinking = self._scenery, pacer.broadcast, pacer.thinking()
        scene = (broadcast.match, pacer.position, thinking, broadcast.record is None, self._story.size, pace)
        if scene == self._drawn:
            return
        self._drawn = scene
        frames = broadcast.frames[: pacer.position + 1]
        table.show(frames, thinking)
        lines = look.story(frames, None)
        if pacer.at_result and broadcast.record:
            seats = sorted(zip(broadcast.record.seats, broadcast.names, strict=True), key=lambda each: each[0].rank)
            places = (
                f"{ordinal(seat.rank)} {name}{f' ({seat.fault.kind})' if seat.fault else ''}" for seat, name in seats
            )
            lines.append(Content.styled("   ".join(places), f"bold {GOLD}"))
        self._story.update(Content("\n").join(lines[-max(1, self._story.size.height) :]), layout=False)
        progress = "final" if pacer.at_result else look.caption(pacer.frame, thinking is not None)
        state = "over" if broadcast.record else "in play"
        titled(self, f"Table · {progress} · {look.supplies(pacer.frame)}", f"{broadcast.match} · {state} · {pace}")
