"""Ratings over time."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static
from textual_plotext import PlotextPlot

from arena.base.plain_text import plain
from arena.competition.analysis.questions import AskCurves
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.standings import bot_filter
from arena.tui.palette import MUTED, ON_DARK, ON_LIGHT

# Each line has a mark of its own as well as a colour.
_MARKS = "●x+o*#"


class TrendsPane(Pane):
    def compose(self) -> ComposeResult:
        yield Horizontal(bot_filter(), classes="filters")
        plot = PlotextPlot(classes="panel")
        plot.border_title, plot.border_subtitle, plot.can_focus = "Elo over time", "matches on the ladder", True
        yield plot
        yield Static()

    async def after_refit(self) -> None:
        rated = [each.standing for each in self.matching(self.query_one(Input).value) if each.standing.matches]
        names = [each.bot for each in rated]
        provisional = {each.bot for each in rated if each.provisional}
        curves = await self.ladder.source.ask(AskCurves(names[: len(_MARKS)]))
        plot, legend = self.query_one(PlotextPlot), []
        plot.plt.clear_data()
        colours = (ON_DARK if self.app.current_theme.dark else ON_LIGHT).items()
        for (name, curve), mark, (role, colour) in zip(curves.items(), _MARKS, colours, strict=False):
            if curve:
                moments, elos = zip(*curve, strict=True)
                red, green, blue = bytes.fromhex(colour[1:])
                plot.plt.plot(moments, elos, marker=mark, color=(red, green, blue))
                # Names stay out of the plot's own legend, which measures no wide characters.
                legend.append(Content.styled(f" {mark} {plain(name, 24)} ", f"${role}"))
                if name in provisional:
                    legend.append(Content.styled("(provisional) ", MUTED))
        if points := [point for curve in curves.values() for point in curve]:
            for axis, ticks in zip(zip(*points, strict=True), (plot.plt.xticks, plot.plt.yticks), strict=True):
                marks = sorted({round(min(axis) + (max(axis) - min(axis)) * step / 4) for step in range(5)})
                ticks(marks, [f"{mark:,}" if ticks is plot.plt.xticks else str(mark) for mark in marks])
        plot.refresh()
        more = len(names) - len(curves)
        note = f" and {more:,} more: filter to see them" if more else "" if names else " No rated bot fits."
        self.query_one(Static).update(Content.assemble(*legend, (note, MUTED)))
