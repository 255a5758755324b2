from dataclasses import replace

from arena.formats.replay import read_replays
from arena.tui.dashboard.on_air import Broadcast
from arena.tui.dashboard.pacer import Pacer
from tests.support import STORED

_, RECORD = next(read_replays(STORED / "replays-v1.jsonl"))


def test_a_match_of_milliseconds_takes_its_time_and_skips_no_frame():
    pacer = Pacer(Broadcast.of(RECORD), dwell=lambda frame: 1.0)
    shown = []
    while not pacer.finished:
        shown.append(pacer.position)
        pacer.let_pass(0.25)
    assert all(shown.count(position) >= 4 for position in range(len(pacer.broadcast.frames)))


def test_a_live_match_waits_for_whoever_is_really_thinking():
    whole = Broadcast.of(RECORD)
    first_play = [frame.decision for frame in whole.frames].index("play")
    pacer = Pacer(replace(whole, frames=whole.frames[: first_play + 1], thinking=[1], record=None), lambda frame: 0)
    for _ in range(200):
        pacer.let_pass(1)
    assert (pacer.position, pacer.thinking(), pacer.finished) == (first_play, [1], False)
    pacer.broadcast = whole
    assert len(pacer.thinking()) == 1
