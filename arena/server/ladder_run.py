"""Keeps the ladder's rated matches going beside the server, in a process that no crowd can slow."""

import time
from pathlib import Path

import trio

from arena.base.plain_text import counted
from arena.base.terminal import warn
from arena.competition.ladders.layout import PLAN
from arena.competition.ladders.tidying import ROOM_FOR_MATCHES, shortage
from arena.system.children import Child

_RESTART_AFTER = 5
# A process that has run for this many seconds has got over whatever stopped the one before.
_RECOVERED_AFTER = 30


class LadderRun:
    """Runs `arena ladder run` or `arena tournament run`, starts it again if it stops, and counts those stops."""

    def __init__(self, folder: Path, flags: list[str]) -> None:
        self._folder = folder
        self._flags = flags
        self._stops_in_a_row = 0
        # None while no process is running.
        self._started_at: float | None = None

    async def keep_running(self) -> None:
        """Returns once a tournament is over. For a ladder, it runs until it is cancelled."""
        is_tournament = (self._folder / PLAN).exists()
        command = ["tournament", "run"] if is_tournament else ["ladder", "run", "--wait"]
        while True:
            self._started_at = time.monotonic()
            has_succeeded = await self._run_once(command)
            if is_tournament and has_succeeded:
                self._stops_in_a_row = 0
                return
            if self._has_recovered():
                self._stops_in_a_row = 0
            self._stops_in_a_row += 1
            self._started_at = None
            warn(f"The referee has stopped. It starts again in {_RESTART_AFTER} seconds.")
            await trio.sleep(_RESTART_AFTER)

    async def _run_once(self, command: list[str]) -> bool:
        try:
            child = Child("arena.cli.main", *command, "--json", *self._flags, self._folder)
        except OSError as error:
            warn(f"The referee could not be started: {error.strerror}.")
            return False
        return await child.ended() == 0

    def problem(self) -> str | None:
        """Says why no matches are being played, if something is wrong. Anyone may read it, so it has no details."""
        if shortage(self._folder, ROOM_FOR_MATCHES):
            return "The server's disk is nearly full, so no matches are played."
        if self._stops_in_a_row and not self._has_recovered():
            times = counted(self._stops_in_a_row, "time")
            return f"The referee has stopped {times} in a row. The organizer can read why in the server's log."
        return None

    def _has_recovered(self) -> bool:
        return self._started_at is not None and time.monotonic() > self._started_at + _RECOVERED_AFTER
