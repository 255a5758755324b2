"""Pieces of rows that several panes share."""

from collections.abc import Callable

from textual.content import Content

from arena.plain import plain
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from engine.game import Json
from ladder.standing import Entry, Standing

_FORM_COLOURS = {"W": GREEN, "-": MUTED, "L": MUTED, "X": RED}


def name_of(entry: Entry) -> Content:
    mark = " (retired)" if entry.listing.retired else "" if entry.listing.snapshot else " (person)"
    return Content.assemble((plain(entry.standing.bot), "bold"), (mark, MUTED))


def elo_of(standing: Standing) -> tuple[Content, Content]:
    """The rating, and half of its interval."""
    return Content.styled(f"{standing.elo:.0f}", GOLD), Content.styled(f"{standing.high - standing.elo:.0f}", MUTED)


def movement(elo: int) -> Content:
    return Content.styled(f"{'▲' if elo > 0 else '▼'}{min(999, abs(elo))}" if elo else "", GREEN if elo > 0 else RED)


def form_of(entry: Entry) -> Content:
    return Content.assemble(*((mark, _FORM_COLOURS[mark]) for mark in entry.form))


def count(number: int) -> str:
    return str(number) if number < 10**6 else f"{number / 1e6:.1f}M"


def interval_bar(standing: Standing, scale: tuple[float, float]) -> Callable[[int], Content]:
    def draw(width: int) -> Content:
        def column(elo: float) -> int:
            return max(0, min(width - 1, round((elo - scale[0]) / (scale[1] - scale[0]) * (width - 1))))

        low, middle, high = column(standing.low), column(standing.elo), column(standing.high)
        return Content.assemble(" " * low, ("─" * (middle - low), MUTED), ("●", GOLD), ("─" * (high - middle), MUTED))

    return draw


def finish(result: Json) -> Content:
    """Best first: `a > b = c`. A seat that forfeited has a cross."""
    parts: list[str | tuple[str, str]] = []
    seats = sorted(result["seats"], key=lambda seat: seat["rank"])
    for index, seat in enumerate(seats):
        if index:
            parts.append((" = " if seat["rank"] == seats[index - 1]["rank"] else " > ", MUTED))
        name = plain(seat["bot"])
        parts.append((f"✗{name}", RED) if seat["fault"] else (name, GOLD) if seat["rank"] == 1 else name)
    if outcome := result.get("outcome"):
        parts.insert(0, (f"{plain(outcome):6} ", GREEN if outcome == "held" else MUTED))
    return Content.assemble(*parts)
