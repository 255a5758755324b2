"""Pieces of rows that several panes share."""

from collections.abc import Callable, Sequence

from textual.content import Content

from arena.base.plain_text import plain
from arena.formats.results import lost_by_all, success_in
from arena.reports.table_notes import is_anchor
from arena.tui.palette import GOLD, GREEN, MUTED, RED
from arena.tui.sheet import Column
from engine.game import Json
from ladder.standing import Entry, Standing

PROVISIONAL = "prov."
CONTRADICTED = "!"
_FORM_COLOURS = {"W": GREEN, "-": MUTED, "L": MUTED, "X": RED}


def place_column(entries: Sequence[Entry], width: int) -> Column:
    """It widens when it must hold the word for a provisional rating."""
    if any(each.standing.provisional for each in entries):
        width = max(width, len(PROVISIONAL))
    return Column("#", width, right=True)


def place_of(entry: Entry) -> Content:
    return Content.styled(PROVISIONAL, MUTED) if entry.standing.provisional else Content(str(entry.place))


def name_of(entry: Entry) -> Content:
    standing = entry.standing
    marks = []
    if entry.listing.retired:
        marks.append("retired")
    elif not entry.listing.snapshot:
        marks.append("person")
    if is_anchor(standing):
        marks.append("anchor")
    if (standing.group or 0) > 1:
        marks.append(f"group {standing.group}")
    return Content.assemble((plain(standing.bot), "bold"), (f" ({', '.join(marks)})" if marks else "", MUTED))


def elo_of(standing: Standing) -> tuple[Content, Content]:
    """The rating, and half of its interval."""
    margin = "-" if is_anchor(standing) else f"{standing.high - standing.elo:.0f}"
    return Content.styled(f"{standing.elo:.0f}", _rating_colour(standing)), Content.styled(margin, MUTED)


def _rating_colour(standing: Standing) -> str:
    return MUTED if standing.provisional else GOLD


def movement(elo: int) -> Content:
    return Content.styled(f"{'▲' if elo > 0 else '▼'}{min(999, abs(elo))}" if elo else "", GREEN if elo > 0 else RED)


def form_of(entry: Entry) -> Content:
    return Content.assemble(*((mark, _FORM_COLOURS[mark]) for mark in entry.form))


def count(number: int) -> str:
    return str(number) if number < 10**6 else f"{number / 1e6:.1f}M"


def interval_bar(standing: Standing, scale: tuple[float, float]) -> Callable[[int], Content]:
    least, most = scale
    point = ("◆" if is_anchor(standing) else "●", _rating_colour(standing))

    def draw(width: int) -> Content:
        def column(elo: float) -> int:
            # An anchor that is shown alone spans nothing.
            share = (elo - least) / (most - least) if most > least else 0.5
            return max(0, min(width - 1, round(share * (width - 1))))

        low, middle, high = column(standing.low), column(standing.elo), column(standing.high)
        return Content.assemble(" " * low, ("─" * (middle - low), MUTED), point, ("─" * (high - middle), MUTED))

    return draw


def finish(result: Json) -> Content:
    """Best first: `a > b = c`. A seat that forfeited has a cross."""
    parts: list[str | tuple[str, str]] = []
    seats = sorted(result["seats"], key=lambda seat: seat["rank"])
    winning_rank = None if lost_by_all(result) else 1
    for index, seat in enumerate(seats):
        if index:
            parts.append((" = " if seat["rank"] == seats[index - 1]["rank"] else " > ", MUTED))
        name = plain(seat["bot"])
        parts.append((f"✗{name}", RED) if seat["fault"] else (name, GOLD) if seat["rank"] == winning_rank else name)
    if outcome := result.get("outcome"):
        parts.insert(0, (f"{plain(outcome):6} ", GREEN if success_in(result) else MUTED))
    return Content.assemble(*parts)
