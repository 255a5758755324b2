"""What `arena ladder run` prints for each match that it has stored."""

import sys

from arena.base.terminal import warn
from arena.model.match import MatchRecord


class Announcer:
    """Prints the result lines if they are wanted, and warns of each bot's first forfeit of each kind."""

    def __init__(self, print_lines: bool) -> None:
        self.matches = 0
        self._print_lines = print_lines
        self._warned_of: set[tuple[str, str]] = set()

    def announce(self, record: MatchRecord, line: str) -> None:
        self.matches += 1
        if self._print_lines:
            # One write, so that a kill cannot leave half a line.
            sys.stdout.write(line + "\n")
            sys.stdout.flush()
        for seat in record.seats:
            if seat.fault and (seat.bot, seat.fault.kind) not in self._warned_of:
                self._warned_of.add((seat.bot, seat.fault.kind))
                warn(f"{seat.bot} forfeited match {record.match}, its first {seat.fault.kind}: {seat.fault.detail}")
