"""`arena match` with a person in a seat."""

from collections.abc import Callable, Iterator
from functools import partial

from arena.console.messages import Sitting
from arena.matches import MatchRecord, MatchRequest
from arena.tui.app import run_screen
from arena.tui.play.game import GameScreen


def play_at_console(
    requests: Iterator[MatchRequest], human_time: float | None, on_record: Callable[[MatchRecord], None]
) -> bool:
    """False if the person left before the end. `on_record` is called when the terminal is free again."""
    for request in requests:
        records: list[MatchRecord] = []
        run_screen(partial(GameScreen, Sitting(request, human_time=human_time), records.append, one_off=True))
        if not records:
            return False
        on_record(records[0])
    return True
