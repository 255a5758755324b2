"""The lines under a table of ratings."""

from collections.abc import Callable, Sequence

from textual.content import Content
from textual.widgets import Static

from arena.base.plain_text import counted
from arena.reports.table_notes import about_contradictions, has_unlinked_groups, sentences_beside
from arena.tui.dashboard.cells import CONTRADICTED, PROVISIONAL
from arena.tui.dashboard.watch import Watch
from ladder.notes import Contradictions, Notes
from ladder.standing import Standing

Wording = Callable[[Sequence[Standing], Notes], list[str]]


class NoteLines(Static):
    """Takes no room when there is nothing to say."""

    def __init__(self, ladder: Watch, wording: Wording) -> None:
        super().__init__()
        self._ladder = ladder
        self._wording = wording
        self._drawn_at = -1
        self.display = False

    def keep_up(self) -> bool:
        """Returns whether there was news. It is cheap without any, so a pane may call it at every tick."""
        ladder = self._ladder
        if self._drawn_at == ladder.updates:
            return False
        self._drawn_at = ladder.updates
        standings = [each.standing for each in ladder.entries or []]
        lines = self._wording(standings, ladder.notes or Notes(Contradictions()))
        text = Content("\n".join(lines))
        if text != self.content:
            self.update(text)
        self.display = bool(lines)
        return True


def in_full(standings: Sequence[Standing], notes: Notes) -> list[str]:
    return list(map(str, sentences_beside(standings, notes)))


def in_a_title(standings: Sequence[Standing], notes: Notes | None) -> str:
    """For the first tab, which has no row to spare. The headline already tells of a freeze."""
    parts = []
    if notes and notes.contradictions.total:
        parts.append(counted(notes.contradictions.total, "contradiction"))
    if has_unlinked_groups(standings):
        parts.append("unlinked groups")
    if provisional := sum(each.provisional for each in standings):
        parts.append(f"{provisional:,} provisional")
    return f"Standings · {', '.join(parts)}: see tab 2" if parts else "Standings"


def for_crosstable(standings: Sequence[Standing], notes: Notes) -> list[str]:
    lines = list(map(str, about_contradictions(notes.contradictions)))
    if lines:
        lines[0] = f"{CONTRADICTED} {lines[0]}"
    if any(each.provisional for each in standings):
        lines.append(f"{PROVISIONAL} is provisional: the rating rests on too little to take a place.")
    return lines
