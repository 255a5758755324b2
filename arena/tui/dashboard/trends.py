"""Plots the ratings over time."""

from collections.abc import Iterable
from itertools import chain

from textual.app import ComposeResult
from textual.color import Color
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static
from textual_plotext import PlotextPlot

from arena.base.plain_text import plain
from arena.competition.analysis.questions import AskCurves, Curve
from arena.tui.dashboard.pane import Pane
from arena.tui.dashboard.standings import bot_filter
from arena.tui.palette import MUTED, ON_DARK, ON_LIGHT

# Each line has a mark of its own as well as a colour.
_MARKS = "●x+o*#"
_TICKS_ON_AN_AXIS = 5


def _axis_ticks(values: list[float]) -> list[float]:
    """Spreads whole numbers evenly from the least value to the greatest."""
    least = min(values)
    most = max(values)
    gaps = _TICKS_ON_AN_AXIS - 1
    return sorted({round(least + (most - least) * step / gaps) for step in range(_TICKS_ON_AN_AXIS)})


def _label_axes(plot: PlotextPlot, curves: Iterable[Curve]) -> None:
    points = list(chain.from_iterable(curves))
    if not points:
        return
    moments = _axis_ticks([moment for moment, _ in points])
    plot.plt.xticks(moments, [f"{moment:,}" for moment in moments])
    elos = _axis_ticks([elo for _, elo in points])
    plot.plt.yticks(elos, [str(elo) for elo in elos])


def _left_out(rated: int, plotted: int) -> str:
    if not rated:
        return " No rated bot fits."
    if rated > plotted:
        return f" and {rated - plotted:,} more: filter to see them"
    return ""


class TrendsPane(Pane):
    """The tab "Trends", with a line for each of the best few bots."""

    def compose(self) -> ComposeResult:
        yield Horizontal(bot_filter(), classes="filters")
        plot = PlotextPlot(classes="panel")
        plot.border_title = "Elo over time"
        plot.border_subtitle = "matches on the ladder"
        plot.can_focus = True
        yield plot
        yield Static()

    async def after_refit(self) -> None:
        entries = self.matching(self.query_one(Input).value)
        rated = [each.standing for each in entries if each.standing.matches]
        names = [each.bot for each in rated]
        curves = await self.ladder.source.ask(AskCurves(names[: len(_MARKS)]))
        legend = self._plot(curves, provisional={each.bot for each in rated if each.provisional})
        note = Content.styled(_left_out(len(names), len(curves)), MUTED)
        self.query_one(Static).update(Content.assemble(*legend, note))

    def _plot(self, curves: dict[str, Curve], provisional: set[str]) -> list[Content]:
        """Draws the curves, and returns a legend for them. The plot's own legend measures no wide characters."""
        plot = self.query_one(PlotextPlot)
        plot.plt.clear_data()
        colours = ON_DARK if self.app.current_theme.dark else ON_LIGHT
        legend = []
        for name, mark, colour in zip(curves, _MARKS, colours, strict=False):
            if not curves[name]:
                continue
            moments, elos = zip(*curves[name], strict=True)
            plot.plt.plot(moments, elos, marker=mark, color=Color.parse(colours[colour]).rgb)
            legend.append(Content.styled(f" {mark} {plain(name, 24)} ", f"${colour}"))
            if name in provisional:
                legend.append(Content.styled("(provisional) ", MUTED))
        _label_axes(plot, curves.values())
        plot.refresh()
        return legend
