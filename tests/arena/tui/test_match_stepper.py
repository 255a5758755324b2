from dataclasses import replace

from arena.formats.replay import read_replays
from arena.tui.dashboard.live_matches import WatchedMatch
from arena.tui.dashboard.match_stepper import MatchStepper
from tests.support import STORED

_, RECORD = next(read_replays(STORED / "replays-v1.jsonl"))


def test_a_match_of_milliseconds_takes_its_time_and_skips_no_frame():
    stepper = MatchStepper(WatchedMatch.of(RECORD), dwell=lambda frame: 1.0)
    shown = []
    while not stepper.finished:
        shown.append(stepper.position)
        stepper.advance_by(0.25)
    assert all(shown.count(position) >= 4 for position in range(len(stepper.match.frames)))


def test_a_live_match_waits_for_whoever_is_really_thinking():
    whole = WatchedMatch.of(RECORD)
    first_play = [frame.decision for frame in whole.frames].index("play")
    stepper = MatchStepper(
        replace(whole, frames=whole.frames[: first_play + 1], thinking=[1], record=None), lambda frame: 0
    )
    for _ in range(200):
        stepper.advance_by(1)
    assert (stepper.position, stepper.thinking(), stepper.finished) == (first_play, [1], False)
    stepper.match = whole
    assert len(stepper.thinking()) == 1
