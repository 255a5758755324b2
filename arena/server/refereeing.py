"""Keeps a referee running beside the server, and knows whether that is going well."""

import time
from pathlib import Path

import trio

from arena.base.children import Child
from arena.base.plain_text import counted
from arena.base.terminal import warn
from arena.competition.ladders.layout import PLAN
from arena.competition.ladders.tidying import ROOM_FOR_MATCHES, shortage

_RESTART_AFTER = 5
# A referee that has run for this many seconds has got over whatever stopped the one before.
_RECOVERED_AFTER = 30


class RefereeProcess:
    def __init__(self, folder: Path, flags: list[str]) -> None:
        self._folder = folder
        self._flags = flags
        self._stops_in_a_row = 0
        # None between two referees.
        self._started_at: float | None = None

    async def keep_running(self) -> None:
        """Returns once a tournament is over."""
        is_tournament = (self._folder / PLAN).exists()
        command = ["tournament", "run"] if is_tournament else ["ladder", "run", "--wait"]
        while True:
            self._started_at = time.monotonic()
            try:
                status = await Child("arena.cli.main", *command, "--json", *self._flags, self._folder).ended()
            except OSError as error:
                warn(f"The referee could not be started: {error.strerror}.")
                status = 1
            if is_tournament and not status:
                self._stops_in_a_row = 0
                return
            self._stops_in_a_row = 1 if self._has_recovered() else self._stops_in_a_row + 1
            self._started_at = None
            warn(f"The referee has stopped. It starts again in {_RESTART_AFTER} seconds.")
            await trio.sleep(_RESTART_AFTER)

    def problem(self) -> str | None:
        """For anyone to read, so it has no details."""
        if shortage(self._folder, ROOM_FOR_MATCHES):
            return "The server's disk is nearly full, so no matches are played."
        if self._stops_in_a_row and not self._has_recovered():
            times = counted(self._stops_in_a_row, "time")
            return f"The referee has stopped {times} in a row. The organizer can read why in the server's log."
        return None

    def _has_recovered(self) -> bool:
        return self._started_at is not None and time.monotonic() > self._started_at + _RECOVERED_AFTER
