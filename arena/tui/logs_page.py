"""A match's faults and logs, as a page."""

from textual.content import Content

from arena.base.plain_text import plain, plain_lines
from arena.model.match import MatchRecord
from arena.reports.match import exchange
from arena.tui.dialogs import Page
from arena.tui.palette import GOLD, MUTED, RED

_STRIKES_SHOWN = 20


def logs_page(record: MatchRecord, seats: list[int]) -> Page:
    parts = []
    for number in seats:
        seat = record.seats[number]
        parts.append(Content.styled(f"{plain(seat.bot)}, seat {number}", f"bold {GOLD}"))
        for label, fault in [
            *(("Strike", strike) for strike in seat.strikes[:_STRIKES_SHOWN]),
            ("Forfeit", seat.fault),
        ]:
            if fault:
                parts += [Content.styled(f"{label}: {fault.kind}", f"bold {RED}"), Content(plain(fault.detail))]
        log = plain_lines(seat.log).rstrip()
        parts += [Content.styled("\nLog", "bold"), Content(log or "None was kept, or it is empty.") + "\n"]
        if seat.fault:
            parts.append(Content.styled("\n".join(exchange(seat.fault)) + "\n", MUTED))
    return Page(f"Faults and logs of match {record.match}", Content("\n").join(parts))
