"""A screen shows what is in play, and leaves nothing behind when Ctrl-Break or a closing window ends it."""

import pytest

from tests.windows.machines import PATIENT


@pytest.fixture
def ways_to_end(laptop):
    return ["signal", "window"] if laptop.is_windows else ["signal"]


def test_the_dashboard_reads_the_live_feed_and_ends(laptop, ways_to_end):
    laptop.arena("ladder", "init", "club", "--sandbox", "off", *PATIENT)
    for bot in ("random", "greedy"):
        laptop.arena("ladder", "add", "club", bot)
    with laptop.started("ladder", "run", "club", "-j", 1, "--pace", "200ms"):
        for way in ways_to_end:
            assert "Saw 1 in play." in laptop.python("ending_screen.py", way, "1 in play", "watch", "club")


def test_a_game_that_is_ended_so_is_saved(laptop, ways_to_end):
    command = ["play", "greedy", *PATIENT]
    for way in ways_to_end:
        printed = laptop.python("ending_screen.py", way, "Be first to 5 swarms", *command)
        assert "arena play --resume" in printed
        command = ["play", "--resume"]
