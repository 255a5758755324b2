"""Plays the matches of `arena match` when a person has a seat."""

from collections.abc import Callable, Iterator
from functools import partial

from arena.human.messages import GameSetup
from arena.model.match import MatchRecord, MatchRequest
from arena.tui.app import run_screen
from arena.tui.play.game import GameScreen


def play_at_console(
    requests: Iterator[MatchRequest], human_time: float | None, on_record: Callable[[MatchRecord], None]
) -> bool:
    """Plays the matches in turn, and returns False if the person left before the end.

    `on_record` is called after each, when the terminal is free again.
    """
    for request in requests:
        records: list[MatchRecord] = []
        game_setup = GameSetup(request, human_time=human_time)
        may_go_on = run_screen(partial(GameScreen, game_setup, records.append, one_off=True))
        if records:
            on_record(records[0])
        if not (records and may_go_on):
            return False
    return True
