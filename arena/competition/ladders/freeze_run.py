"""Sees a freeze through. What a running server or referee is doing already is left to it, and only followed."""

from collections.abc import Callable
from contextlib import ExitStack

import trio

from arena.base.errors import ArenaError
from arena.base.locks import InUse
from arena.base.plain_text import plain
from arena.base.terminal import warn
from arena.competition.ladders import uploads
from arena.competition.ladders.folder import Ladder
from arena.competition.ladders.run import LadderRun
from arena.runner.places import Places
from ladder.entrants import Entrants

_LOOK_EVERY = 0.2


async def see_freeze_through(ladder: Ladder, places: Places, on_progress: Callable[[], None]) -> None:
    while True:
        freeze = ladder.store.freeze()
        if freeze is None:
            raise ArenaError(
                f"The freeze of {ladder.path} was undone by another command. Freeze it again, if you wish."
            )
        if freeze.done:
            return
        if Entrants(ladder.store).waiting():
            await _examine_unless_served(ladder)
        else:
            await _play_unless_running(ladder, places, on_progress)
        on_progress()
        await trio.sleep(_LOOK_EVERY)


async def _examine_unless_served(ladder: Ladder) -> None:
    with ExitStack() as held:
        try:
            held.enter_context(ladder.sole_server())
        except InUse:
            return
        waiting = uploads.left_waiting(ladder)
        for count, upload in enumerate(waiting, 1):
            warn(f"Examining upload {count} of {len(waiting)}: {plain(upload.family)}")
            await uploads.examine(ladder.path, upload.id)


async def _play_unless_running(ladder: Ladder, places: Places, on_progress: Callable[[], None]) -> None:
    with ExitStack() as held:
        try:
            held.enter_context(ladder.sole_runner())
        except InUse:
            return
        await LadderRun(ladder, until_frozen=True).play(None, places, lambda *_: on_progress())
