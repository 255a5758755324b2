"""The dashboard's frame: a headline, the tabs, and an organizer's keys."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import ContentSwitcher, Footer, Input, Static, Tab, Tabs

from arena.base.plain_text import counted, plain
from arena.tui.app import ArenaScreen
from arena.tui.dashboard import controls
from arena.tui.dashboard.bot_page import BotScreen
from arena.tui.dashboard.live import TICK, LivePane
from arena.tui.dashboard.on_air import Broadcast
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.source import TROUBLES, Source
from arena.tui.dashboard.watch import Watch
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.replay_viewer import ReplayScreen
from arena.tui.sheet import Sheet
from ladder.standing import Entry

# Each is the module of that name, with a pane that is built when it is first opened.
_TABS = {
    "live": "Live",
    "standings": "Standings",
    "trends": "Trends",
    "crosstable": "Head to head",
    "tables": "Tables",
    "history": "History",
    "tournament": "Cup",
}


class DashboardScreen(ArenaScreen):
    HELP = (
        "± is half the 95% interval, and Move the recent change in Elo. Form is the last five matches: W first, "
        "L last, - between, X a forfeit. prov. is a provisional rating, which takes no place. "
        "Open a bot for its page, and a match to see it."
    )
    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(str(number), f"tab('{name}')", title, show=False, tooltip=f"The tab {title}.")
            for number, (name, title) in enumerate(_TABS.items(), 1)
        ),
        Binding("slash", "filter", "Filter", show=False, tooltip="Filter this tab by name."),
        Binding("escape", "focus_pane", show=False),
        Binding("p", "pause", "Pause", tooltip="Pause the ladder after the matches in play, or resume it."),
        Binding("a", "add", "Add", tooltip="Add a bot."),
        Binding("x", "retire", "Retire", show=False, tooltip="Retire the marked bot, or bring it back."),
        Binding(
            "c", "challenge", "Challenge", show=False, tooltip="Play an unrated match between bots of your choice."
        ),
        Binding("q", "leave", "Quit", tooltip="Close the dashboard."),
    ]

    def __init__(self, source: Source, keep_going: Callable[[], bool] = lambda: True) -> None:
        super().__init__()
        self.ladder = Watch(source)
        self.live = LivePane(self.ladder)
        self.pane: Pane = self.live
        self._panes: dict[str, Pane] = {"live": self.live}
        self._keep_going = keep_going
        self._headline = Static(classes="headline")

    def compose(self) -> ComposeResult:
        yield self._headline
        shown = [(name, title) for name, title in _TABS.items() if self.check_action("tab", (name,))]
        tabs = Tabs(*(Tab(f"{number} {title}", id=name) for number, (name, title) in enumerate(shown, 1)))
        tabs.can_focus = False
        yield tabs
        self.live.id = "live-pane"
        yield ContentSwitcher(self.live, initial=self.live.id)
        yield Footer(compact=True)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        source = self.ladder.source
        if action in ("pause", "add", "retire", "challenge"):
            return source.folder is not None and not (source.is_tournament and action in ("add", "retire"))
        return parameters != ("tournament",) or source.is_tournament

    def on_mount(self) -> None:
        ladder = self.ladder
        ratings = ladder.follow_ratings(self._refresh_pane, self.complain)
        for work in (ladder.follow_feed(self.complain), ladder.follow_pulse(), ratings, self._keep_ticking()):
            self.run_worker(work)

    async def _keep_ticking(self) -> None:
        while self._keep_going():
            if self.is_current:
                self._draw_headline()
                await self.pane.tick()
            await asyncio.sleep(TICK)
        self.app.exit()

    def _draw_headline(self) -> None:
        ladder = self.ladder
        state = (f"running, {ladder.matches_a_second:.1f} a second", GREEN)
        if ladder.trouble:
            state = (plain(ladder.trouble), RED)
        elif ladder.feed_trouble:
            state = (f"no live matches: {plain(ladder.feed_trouble)}", RED)
        elif not ladder.on_air.running:
            state = ("the referee has stopped", RED) if ladder.on_air.has_run else ("not running", MUTED)
        elif ladder.pulse.paused:
            state = ("paused: p resumes", f"bold {GOLD}")
        facts = f" · {ladder.source.game.title} · {counted(ladder.pulse.matches, 'match')} · "
        if ladder.pulse.freeze:
            facts += "frozen · " if ladder.pulse.freeze == "done" else "being frozen · "
        if (headline := Content.assemble(("Honey Arena", f"bold {GOLD}"), facts, state)) != self._headline.content:
            self._headline.update(headline, layout=False)

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        async def guarded() -> None:
            try:
                await work()
            except TROUBLES as error:
                self.complain(error)

        self.run_worker(guarded())

    def _refresh_pane(self) -> None:
        self.pane.refresh_soon()

    def action_tab(self, name: str) -> None:
        self.query_one(Tabs).active = name

    async def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        name, switcher = str(event.tab.id), self.query_one(ContentSwitcher)
        if name not in self._panes:
            module = import_module(f"arena.tui.dashboard.{name}")
            self._panes[name] = getattr(module, f"{name.capitalize()}Pane")(self.ladder)
            await switcher.add_content(self._panes[name], id=f"{name}-pane")
        self.pane, switcher.current = self._panes[name], f"{name}-pane"
        self.action_focus_pane()
        self._refresh_pane()

    def action_focus_pane(self) -> None:
        self.pane.query(".panel").first().focus()

    def action_filter(self) -> None:
        self.pane.query(Input).focus()

    def on_input_submitted(self) -> None:
        self.action_focus_pane()

    def on_sheet_opened(self, event: Sheet.Opened) -> None:
        if isinstance(event.row, Entry):
            self.app.push_screen(BotScreen(self.ladder.source, event.row, self.ladder.notes))
        elif isinstance(event.row, Broadcast):
            self.live.stage.wanted = event.row.match
            self.action_tab("live")
        else:
            self._attempt(lambda: self._open_replay(event.row["match"]))

    async def _open_replay(self, match: str) -> None:
        if record := await self.ladder.source.replay(match):
            self.app.push_screen(ReplayScreen(record, self.ladder.source.folder))

    def action_pause(self) -> None:
        self._attempt(lambda: controls.toggle_pause(self.ladder))

    def action_add(self) -> None:
        self._attempt(lambda: controls.add_bot(self, self.ladder))

    def action_retire(self) -> None:
        marked = self.focused.marked if isinstance(self.focused, Sheet) else None
        self._attempt(lambda: controls.retire(self, self.ladder, marked if isinstance(marked, Entry) else None))

    def action_challenge(self) -> None:
        self._attempt(lambda: controls.challenge(self, self.ladder))
